"""Progress bars on standard error, which leaves standard output to results."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from rich import progress as bars
from rich.console import Console

from companion.speech.models.progress import Progress, ProgressCallback


@contextmanager
def model_progress() -> Iterator[ProgressCallback]:
    """A callback for `load_engine`. Nothing shows unless there is something to wait for."""
    console = Console(stderr=True)
    activity = ""
    with ExitStack() as shown:
        bar = _bar(console)

        def show(step: Progress) -> None:
            nonlocal activity, bar
            if step.activity != activity:
                activity = step.activity
                shown.close()
                if not console.is_terminal:
                    console.out(f"{activity}...", highlight=False)
                measures = [bars.DownloadColumn(), bars.TimeRemainingColumn()] if step.total else []
                bar = shown.enter_context(_bar(console, *measures))
                bar.add_task(activity, total=step.total, completed=step.done)
            bar.update(bar.task_ids[0], completed=step.done)

        yield show


@contextmanager
def counting_bar(activity: str, total: int) -> Iterator[Callable[[int], None]]:
    """A function to call with each number of steps done."""
    with _bar(Console(stderr=True), bars.MofNCompleteColumn(), bars.TimeRemainingColumn()) as bar:
        task = bar.add_task(activity, total=total)
        yield lambda steps: bar.advance(task, steps)


def _bar(console: Console, *measures: bars.ProgressColumn) -> bars.Progress:
    return bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        *measures,
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    )
