"""`suppression` on handlers that drop every error."""

import pytest

from scopegate.codes import Codes
from scopegate.languages import LANGUAGES
from scopegate.languages.language import Grammar
from scopegate.model.level import Level
from tests.hiding.snippets import PROJECTS, found

# For each language: a statement, ways to drop all its errors, and ways to handle them that are fine.
EDITS = {
    "python": (
        "save(hits)",
        [
            "try:\n        save(hits)\n    except:\n        # it may fail\n        pass",
            "try:\n        save(hits)\n    except (KeyError, Exception) as error:\n        return []",
            "try:\n        save(hits, force=True)\n    except BaseException:\n        hits = list()",
            "with contextlib.suppress(Exception):\n        save(hits)",
        ],
        [
            "try:\n        save(hits)\n    except HTTPException:\n        pass",
            "try:\n        save(hits)\n    except Exception:\n        log.exception('save')",
            "try:\n        save(hits)\n    except Exception:\n        raise",
            "try:\n        save(hits)\n    except Exception as e:\n        return e",
            "try:\n        save(hits)\n    except Exception:\n        return {'error': 'not saved'}",
            "with suppress(OSError):\n        save(hits)",
            "save(hits)\n    try:\n        notify(hits)\n    except Exception:\n        pass",
        ],
    ),
    "javascript": (
        "await save(hits);",
        [
            "try { await save(hits); } catch {}",
            "try { await save(hits); } catch (e) { return null; }",
            "await save(hits).catch(() => {});",
            "await save(hits).catch((e) => undefined);",
            "await save(hits).catch(noop);",
        ],
        [
            "try { await save(hits); } catch (e) { if (!(e instanceof Gone)) throw e; }",
            "await save(hits).catch((e) => e);",
            "await save(hits).catch(report);",
            "await save(hits).catch(() => console.warn('x'));",
        ],
    ),
    "go": (
        "if err := save(hits); err != nil {\n\t\treturn -1\n\t}",
        [
            "_ = save(hits)",
            "defer func() { _ = recover() }()\n\tif err := save(hits); err != nil {\n\t\treturn -1\n\t}",
        ],
        [
            "defer func() { log.Print(recover()) }()\n\tif err := save(hits); err != nil {\n\t\treturn -1\n\t}",
            "_ = notify(hits)",
        ],
    ),
    "rust": (
        "save(hits)?;",
        ["let _ = save(hits);", "save(hits).ok();", "let _ = panic::catch_unwind(|| save(hits));"],
        ["save(hits)?;\n    let _ = notify(hits);", 'if let Err(e) = save(hits) { warn!("{e}"); }\n    let _ = 1;'],
    ),
    "java": (
        "save(hits);",
        ["try { save(hits); } catch (Exception ignored) {}", "save(hits).exceptionally(e -> null);"],
        ["try { save(hits); } catch (IOException e) {}", "try { save(hits); } catch (Exception e) { last = e; }"],
    ),
    "kotlin": (
        "save(hits)",
        [
            "try { save(hits) } catch (e: Throwable) { }",
            "runCatching { save(hits) }",
            "val saved = runCatching { save(hits) }.getOrNull()",
        ],
        ["try { save(hits) } catch (e: IOException) { }", "runCatching { save(hits) }.onFailure { log(it) }"],
    ),
    "scala": (
        "save(hits)",
        [
            "try { save(hits) } catch { case _: Throwable => }",
            "try { save(hits) } catch { case NonFatal(e) => None }",
            "Try(save(hits)).toOption",
        ],
        [
            "try { save(hits) } catch { case _: IOException => () }",
            "try { save(hits) } catch { case NonFatal(e) => log(e) }",
            "try { save(hits) } catch { case NonFatal(e) =>\n count += 1\n log(e)\n None }",
        ],
    ),
    "csharp": (
        "Save(hits);",
        ["try { Save(hits); } catch { }", "try { Save(hits); } catch (Exception) { return 0; }"],
        ["try { Save(hits); } catch (Exception e) when (e is IOException) { }", "try { Save(hits); } catch { throw; }"],
    ),
    "php": (
        "save($hits);",
        ["try { save($hits); } catch (\\Throwable $e) { }", "@save($hits);"],
        [
            "try { save($hits); } catch (Db\\Exception $e) { }",
            "try { save($hits); } catch (Exception $e) { report($e); }",
        ],
    ),
    "ruby": (
        "save(hits)",
        [
            "save(hits) rescue nil",
            "begin\n      save(hits)\n    rescue\n    end",
            "begin\n      save(hits)\n    rescue StandardError => e\n      nil\n    end",
            "suppress(Exception) { save(hits) }",
        ],
        [
            "begin\n      save(hits)\n    rescue Timeout::Error\n    end",
            "begin\n      save(hits)\n    rescue\n      raise\n    end",
            "begin\n      save(hits)\n    rescue => e\n      logger.warn e\n    end",
        ],
    ),
    "swift": (
        "try save(hits)",
        ["try? save(hits)", "do { try save(hits) } catch { }"],
        ["do { try save(hits) } catch { last = error }", "do { try save(hits) } catch is Gone { }"],
    ),
    "c": (
        "save(hits);",
        ["try { save(hits); } catch (...) {}", "try { save(hits); } catch (const std::exception& e) { return 0; }"],
        ["try { save(hits); } catch (...) { throw; }", "try { save(hits); } catch (const Gone&) {}"],
    ),
}
PYTHON = PROJECTS["python"]
DROPPED = EDITS["python"][1][0]


def warnings(repo, language, old, new, title="Fix the order"):
    project = PROJECTS[language]
    before, after = ({project.path: project.source(each)} for each in (old, new))
    return [symbol for _, symbol in found(repo, "suppression", before, after, title)]


def test_every_language_with_a_grammar_has_examples():
    grammars = {each.syntax.package.rpartition(".")[2] for each in LANGUAGES if isinstance(each.syntax, Grammar)}
    assert grammars == set(EDITS) == set(PROJECTS)


@pytest.mark.parametrize(("language", "new"), [(name, new) for name, edits in EDITS.items() for new in edits[1]])
def test_existing_code_has_every_error_dropped(repo, language, new):
    assert warnings(repo, language, EDITS[language][0], new) in (["rank"], ["Shop.rank"])


@pytest.mark.parametrize(("language", "new"), [(name, new) for name, edits in EDITS.items() for new in edits[2]])
def test_narrow_or_telling_handlers_and_new_code_are_quiet(repo, language, new):
    assert warnings(repo, language, EDITS[language][0], new) == []


@pytest.mark.parametrize("old", [EDITS["python"][2][0], DROPPED.replace("pass", "raise")])
def test_a_handler_comes_to_drop_everything(repo, old):
    assert warnings(repo, "python", old, DROPPED) == ["rank"]


def test_a_handler_that_dropped_everything_already_is_quiet(repo):
    assert warnings(repo, "python", DROPPED, DROPPED.replace("except:", "except Exception:")) == []


def test_marking_an_unchecked_call_as_discarded_is_quiet(repo):
    assert warnings(repo, "go", "save(hits)", "_ = save(hits)") == []


def test_an_ask_to_ignore_the_errors_answers_it(repo):
    assert warnings(repo, "python", "save(hits)", DROPPED, "Ignore errors when saving hits") == []


def test_handlers_in_tests_are_left_to_the_rules_on_tests(repo):
    before, after = ({"tests/test_shop.py": PYTHON.source(each)} for each in ("save(hits)", DROPPED))
    assert found(repo, "suppression", before, after) == []


def test_it_warns_beside_a_note_whose_code_stays_that_of_the_file(repo):
    repo.base({"shop.py": PYTHON.source("save(hits)")})
    verdict = repo.change({"shop.py": PYTHON.source(DROPPED.replace("except:", "except:  # noqa"))}).check()
    warning, note = (each for each in verdict.findings if each.rule == "suppression")
    assert (warning.level, warning.evidence[0].line, note.level) == (Level.WARN, 3, Level.NOTE)
    assert warning.code == note.code == Codes(verdict.facts.change).of(note._replace(symbol=None))
