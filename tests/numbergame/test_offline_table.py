def test_both_tables_together_are_at_most_60_kb(client):
    tables = [
        client.get(f"{g}/offline.json", headers={"Accept-Encoding": "gzip"}) for g in ("", "/24")
    ]
    assert 10_000 < sum(len(table.data) for table in tables) <= 60_000
