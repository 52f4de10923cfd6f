from .analysis.batches import Interrupted as Interrupted
from .analysis.comparisons import Comparison as Comparison
from .analysis.comparisons import compare as compare
from .analysis.rates import Rate as Rate
from .analysis.reports import deal_results as deal_results
from .analysis.reports import report as report
from .analysis.reports import undecided_seeds as undecided_seeds
from .analysis.win_rates import ladder as ladder
from .analysis.win_rates import rate as rate
from .coaching.grades import find as find
from .coaching.hints import hint as hint
from .coaching.reviews import Review as Review
from .coaching.reviews import review as review
from .formats.reading import read_position as read_position
from .formats.text_format import format_position as format_position
from .game.dealing import deal as deal
from .game.errors import InputError as InputError
from .game.position import Position as Position
from .game.verification import NotASolution as NotASolution
from .game.verification import verify as verify
from .present.plots import plot_ladder as plot_ladder
from .present.replay import replay_page as replay_page
from .solving.engine import solve as solve
from .solving.results import Hint as Hint
from .solving.results import Solution as Solution

__version__: str
