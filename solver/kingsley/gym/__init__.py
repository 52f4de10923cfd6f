"""Importing this registers the Gymnasium environment "Kingsley-v0". docs/research.md describes it."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "kingsley.gym needs Gymnasium: install Kingsley with its extra, as kingsley[gym]", name=error.name
    ) from error

from kingsley.solving.playing.players import MOVE_LIMIT

gymnasium.register(
    "Kingsley-v0",
    entry_point="kingsley.gym.single:KingsleyEnv",
    vector_entry_point="kingsley.gym.vector:KingsleyVectorEnv",
    max_episode_steps=MOVE_LIMIT,
)
