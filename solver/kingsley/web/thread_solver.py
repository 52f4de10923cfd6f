"""`kingsley play` answers each job in a thread of its own."""

from concurrent.futures import Future

from kingsley.solving.background import in_background
from kingsley.solving.bridge.compiling import is_preparing
from kingsley.solving.budget import Budget
from kingsley.web.questions import answer_to
from kingsley.web.tasks import Reply, Task


class ThreadSolver:
    """See `Solver`."""

    wait_seconds = 0.25
    is_preparing = staticmethod(is_preparing)

    def start(self, task: Task) -> Future[Reply]:
        def work() -> Reply:
            reply = answer_to(task.job, Budget(), task.stop)
            task.on_answer(reply)
            return reply

        return in_background(work)
