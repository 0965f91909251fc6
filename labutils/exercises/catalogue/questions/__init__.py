"""The multiple-choice questions. Each file here serves one lesson, and has a dict `QUESTIONS`."""

from importlib import import_module
from pkgutil import iter_modules

from labutils.exercises.question import Question

LESSONS = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
QUESTIONS: dict[str, Question] = {
    name: asked for lesson in LESSONS for name, asked in lesson.QUESTIONS.items()
}
