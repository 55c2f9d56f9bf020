"""Who a request is from: their cookies, and what is kept about them."""
