from kingsley import deal
from kingsley.game.moves import parse_move
from kingsley.game.position import position_on, table_of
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
        table = table_of(deal(trace["seed"], trace["game"], trace["rules"]))
        for step in trace["steps"]:
            assert list(position_on(table).legal_moves()) == step["legal"]
            table.play(parse_move(step["move"]))
            steps += 1
        assert position_on(table) == position_of(trace["final"])
    assert steps == 13_865
