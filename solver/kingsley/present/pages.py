"""This module fills in the templates of the pages and the notebooks, in the current language."""

from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from kingsley.game.language import ENGLISH, catalogue, tr, voice

_TEMPLATES = Environment(loader=PackageLoader("kingsley", ""), autoescape=True, undefined=StrictUndefined)
_TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}  # Unsorted: piles have an order of their own.


def rendered(template: str, **values: object) -> str:
    language = voice().language
    return _TEMPLATES.get_template(template).render(values, tr=tr, language=language, words=_words_of_scripts(language))


def assets(*names: str) -> str:
    """Return these styles or scripts as one text."""
    return "\n".join((files(__package__) / "page" / name).read_text(encoding="utf-8") for name in names)


def _words_of_scripts(language: str) -> dict[str, str]:
    messages = () if language == ENGLISH else catalogue(language)
    return {
        str(each.id): str(each.string) for each in messages if any(file.endswith(".js") for file, _ in each.locations)
    }
