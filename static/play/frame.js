// The parts of a board's screen. screen.js decides which of them show, and what they say.

const key = (sign, name, kind = "", rule = "") =>
  `<button type="button" class="${kind}" data-key="${name}" data-sign="${sign}" data-rule="${rule}" aria-label="${name}">${sign}</button>`;

const SIGNS = [
  ["+", "Plus"],
  ["−", "Minus"],
  ["×", "Times"],
  ["÷", "Divide"],
].map(([sign, name]) => key(sign, name, "lead"));

const OTHER_KEYS = [
  key("(", "Open bracket", "written"),
  key(")", "Close bracket", "written"),
  key("^", "Power", "", "power"),
  key("Join", "Join", "tapped word", "join"),
  key("√", "Square root", "", "sqrt"),
  key("!", "Factorial", "", "factorial"),
  key("±", "Change the sign", "tapped", "negate"),
  key("Undo", "Undo", "tapped word"),
  key("⌫", "Delete", "written"),
];

const FRAME = `
<div class="bar">
  <a class="way-out" aria-label="Leave"><svg class="icon" aria-hidden="true"><path d="M6 6l12 12M18 6 6 18"></path></svg></a>
  <span class="chip label"></span>
  <span class="clock" role="timer"></span>
</div>
<ol class="train" aria-label="The set"></ol>
<div class="scoreboard">
  <div class="result">
    <p class="figure"><b class="clock" role="timer"></b> <small>left</small></p>
    <p class="figure"><b class="score"></b> <small>solved</small></p>
  </div>
  <progress aria-label="Time left"></progress>
</div>
<div class="news" role="group" aria-label="Hints and messages" tabindex="0">
  <div class="aim">
    <p class="asked good"></p>
    <h1><span>Make </span><b class="ten"></b></h1>
    <p class="task"></p>
  </div>
  <p class="coach tapped"></p>
  <p class="written"><button type="button" class="plain switch">Use the board</button></p>
  <div class="record"></div>
  <p class="duel conceded" hidden><strong>You gave up, so your friend won.</strong></p>
  <div class="advice">
    <p class="position"></p>
    <ol class="hints" aria-label="Hints"></ol>
    <button type="button" class="plain check-board tapped" hidden>Check my board</button>
  </div>
  <p class="warning quiet">The next hint is the answer.</p>
  <p class="message" id="message"></p>
</div>
<div class="guess written">
  <input id="guess" name="guess" aria-label="Your answer" placeholder="Your answer" autocomplete="off" autocorrect="off" autocapitalize="none" spellcheck="false" enterkeyhint="go" aria-describedby="message">
  <output for="guess" aria-label="Value so far"></output>
  <button type="submit" class="primary">Check</button>
</div>
<fieldset class="rail" translate="no">
  <div class="car">
    <div class="windows board tapped" role="group" aria-label="The board" tabindex="-1"></div>
    <div class="windows numbers written" role="group" aria-label="The numbers"></div>
  </div>
</fieldset>
<div class="below">
  <div class="pad-keys">
    <fieldset class="entry">
      <div class="keys signs" translate="no">${SIGNS.join("")}</div>
      <div class="keys others">${OTHER_KEYS.join("")}</div>
    </fieldset>
    <div class="keys last">
      <button type="submit" class="plain" value="hint">Hint</button>
      <button type="submit" class="plain" value="impossible">It can’t be done</button>
      <details class="popup" data-action="give-up">
        <summary class="button plain" role="button">Give up</summary>
        <div class="card" tabindex="-1">
          <p class="give-up-cost"></p>
          <button type="submit" class="danger" value="give-up">Show the answer</button>
          <button type="button" class="primary" data-close>Keep trying</button>
        </div>
      </details>
      <a class="button plain solutions">All solutions</a>
      <button type="submit" class="plain onward" value="skip"></button>
      <details class="popup more">
        <summary class="button plain" role="button">More</summary>
        <div class="card" tabindex="-1">
          <div class="rows more-keys">
            <button type="button" data-key="Clear" aria-label="Clear" data-close><b>Clear</b> <span>Start this one again</span></button>
            <button type="button" class="switch" data-close><b>Write it out</b></button>
            <button type="submit" class="new" value="skip" data-close><b></b> <span class="skip-cost"></span></button>
            <button type="button" class="invite"><b>Share this puzzle</b></button>
            <a class="race"><b>Race friends on it</b></a>
            <a class="choose"><b>Choose a level or a trick</b></a>
            <a class="help"><b>How to play</b></a>
          </div>
          <details class="fold" data-action="done">
            <summary>I’m done</summary>
            <p>You stop here, and can’t come back to those that you haven’t solved.</p>
            <button type="submit" class="danger" value="done">Yes, I’m done</button>
          </details>
          <button type="button" class="plain" data-close>Close</button>
        </div>
      </details>
    </div>
  </div>
  <div class="after">
    <div class="outcome"></div>
    <div class="keys">
      <a class="button primary onward">Next</a>
      <a class="button rematch">Rematch</a>
      <a class="button next-own"></a>
    </div>
    <div class="keys last">
      <div class="sharing"></div>
      <a class="button plain again">Find another way</a>
      <a class="button plain solutions">All solutions</a>
    </div>
  </div>
</div>`;

const slot = document.getElementById("board");
/** The plan that the page came with, if any. */
export const sentPlan = slot.dataset.plan && JSON.parse(slot.dataset.plan);

export const form = Object.assign(document.createElement("form"), { className: "round", hidden: true });
form.innerHTML = FRAME;
// A race's strip comes from the server, and keeps itself up to date.
form.querySelector(".news").before(...document.querySelectorAll("#live"));
slot.replaceWith(form);
