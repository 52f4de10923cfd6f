from kingsley.game.dealing import deal
from kingsley.game.table import Table
from reference_data import position_of, recorded


def test_every_recorded_deal_matches():
    records = recorded("deals.jsonl")
    assert len(records) == 200
    for record in records:
        expected = record["position"]
        assert deal(record["seed"], expected["game"], expected["rules"]).to_json() == expected


def test_every_recorded_step_matches():
    steps = 0
    for trace in recorded("traces.jsonl"):
        table = Table(deal(trace["seed"], trace["game"], trace["rules"]))
        for step in trace["steps"]:
            assert table.legal_moves() == step["legal"]
            table.play(step["move"])
            steps += 1
        assert table.position == position_of(trace["final"])
    assert steps == 13_865
