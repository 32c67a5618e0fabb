"""Runs a contract's script or notebook, as request.json beside this file asks.

Where that fails, the file "fault" completes the sentence "The script ...".
"""

import importlib
import importlib.machinery
import importlib.util
import inspect
import json
import os
import sys
import traceback
from pathlib import Path

WRONG_CONTRACT = 2
FAILED = 3

WORK = Path(__file__).parent
REQUEST = json.loads((WORK / "request.json").read_text(encoding="utf-8"))


class Refusal(Exception):
    """A fault that Assay has found itself, and that quotes no data."""

    def __init__(self, words, status=WRONG_CONTRACT):
        super().__init__(words)
        self.status = status


def package(name):
    try:
        return importlib.import_module(name)
    except ImportError:
        raise Refusal(
            f"needs the package {name}, which {sys.executable} lacks. "
            "Install it, or set ASSAY_PYTHON to a Python that has it.",
            FAILED,
        ) from None


def read(path):
    if REQUEST["engine"] == "polars":
        with open(path, "rb") as file:  # A path would be taken for a glob.
            return package("polars").read_parquet(file)
    package("pyarrow")
    # With the usual types, one null turns a column of integers into rounded floats.
    return package("pandas").read_parquet(path, dtype_backend="numpy_nullable")


def write(frame):
    path, csv = REQUEST["output"], REQUEST["format"] == "csv"
    polars, pandas = sys.modules.get("polars"), sys.modules.get("pandas")
    if polars and isinstance(frame, (polars.DataFrame, polars.LazyFrame)):
        frame = frame.lazy().collect()
        save = frame.write_csv if csv else frame.write_parquet
    elif pandas and isinstance(frame, pandas.DataFrame):
        # The keys of a groupby are in the index.
        keys = [name for name in frame.index.names if name is not None and name not in frame.columns]
        frame = frame.reset_index(keys) if keys else frame
        if isinstance(frame.columns, pandas.MultiIndex):
            raise Refusal("returned columns with names of several levels. Give each one name.")
        frame = frame.rename(columns=str)
        save = lambda to: (frame.to_csv if csv else frame.to_parquet)(to, index=False)
    else:
        raise Refusal(f"returned a {type(frame).__name__}, and not a data frame.")
    if len(frame.columns) == 0:
        raise Refusal("returned a data frame without columns.")
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    save(path)


def call(function):
    """Gives it links and engine only where it takes them."""
    taken = inspect.signature(function).parameters
    takes_all = any(each.kind is each.VAR_KEYWORD for each in taken.values())
    keywords = {}
    if takes_all or "links" in taken:
        keywords["links"] = {name: read(path) for name, path in REQUEST["links"].items()}
    if takes_all or "engine" in taken:
        keywords["engine"] = REQUEST["engine"]
    keywords.update(REQUEST["args"])
    try:
        inspect.signature(function).bind(None, **keywords)
    except TypeError as misfit:
        raise Refusal(f"cannot be called with the rows and args: {misfit}.") from None
    frame = function(read(REQUEST["input"]), **keywords)
    if frame is not None:
        write(frame)


def run_script():
    file = Path(REQUEST["file"])
    package(REQUEST["engine"])
    sys.path.insert(0, str(file.parent))
    sys.argv = [str(file)]
    loader = importlib.machinery.SourceFileLoader("assay_script", str(file))
    module = importlib.util.module_from_spec(importlib.util.spec_from_file_location(loader.name, file, loader=loader))
    sys.modules[loader.name] = module
    loader.exec_module(module)
    function = getattr(module, REQUEST["entrypoint"], None)
    if not callable(function):
        own = [name for name, each in vars(module).items() if inspect.isfunction(each) and each.__module__ == loader.name]
        raise Refusal(f"has no function {REQUEST['entrypoint']}()." + (f" It has {', '.join(own)}." if own else ""))
    call(function)


def end_notebook(names, written_before):
    """A notebook's last cell, in its kernel: one that wrote no rows may have the entry point."""
    function = names.get(REQUEST["entrypoint"])
    if callable(function) and written() == written_before:
        call(function)


def written():
    return os.stat(REQUEST["output"]).st_mtime_ns if os.path.exists(REQUEST["output"]) else None


def run_notebook():
    papermill, nbformat = package("papermill"), package("nbformat")
    try:
        book = nbformat.reads(Path(REQUEST["file"]).read_text(encoding="utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise Refusal("is not a file that Jupyter can read.") from None
    kernel = book.metadata.get("kernelspec", {})
    language = kernel.get("language") or "python"
    given = {
        "lakelogic_input_path": REQUEST["input"],
        "lakelogic_input_format": "parquet",
        "lakelogic_output_path": REQUEST["output"],
        "lakelogic_links": REQUEST["links"],
        "lakelogic_engine": REQUEST["engine"],
        "lakelogic_contract_dir": os.getcwd(),
        **REQUEST["args"],
    }
    for number, cell in enumerate(book.cells, 1):
        cell.metadata["assay_cell"] = number
    if language == "python":
        last = f"__import__('runpy').run_path({__file__!r})['end_notebook'](globals(), {written()!r})"
        book.cells.append(nbformat.v4.new_code_cell(last))
    book.metadata["kernelspec"] = {"name": "python3", "display_name": "", **kernel, "language": language}
    prepared, executed = str(WORK / "prepared.ipynb"), str(WORK / "executed.ipynb")
    nbformat.write(book, prepared)
    try:
        papermill.execute_notebook(
            prepared,
            executed,
            parameters={**given, "LAKELOGIC_PARAMS": given},
            kernel_name=REQUEST["kernel"],
            progress_bar=False,
            request_save_on_cell_execute=False,
        )
    except papermill.PapermillExecutionError as fault:
        if fault.ename == Refusal.__name__:
            raise Refusal(fault.evalue) from None
        cell = next((each for each in book.cells if each.source == fault.source), None)
        number = cell and cell.metadata.get("assay_cell")
        place = f" in cell {number}" if number else f" in {REQUEST['entrypoint']}()" if cell else ""
        raise Refusal(complaint(place, fault.ename, fault.evalue), FAILED) from None
    # papermill takes sys.exit() for success, and leaves the other cells out.
    for cell in nbformat.read(executed, as_version=4).cells:
        if any(each.output_type == "error" and each.ename == "SystemExit" for each in cell.get("outputs", [])):
            raise Refusal(f"called sys.exit() in cell {cell.metadata.get('assay_cell', 'last')}.", FAILED)


def complaint(place, kind, words):
    if REQUEST["discreet"]:
        return f"failed{place}: {kind}. The cause is not shown, as it may quote a masked value."
    return f"failed{place}: {kind}" + (f": {words}" if words else ".")


def refusal_for(fault):
    lines = [at.lineno for at in traceback.extract_tb(fault.__traceback__) if at.filename == REQUEST["file"]]
    if isinstance(fault, SyntaxError) and fault.filename == REQUEST["file"]:
        return Refusal(f"is not valid Python, on line {fault.lineno}: {fault.msg}.")
    return Refusal(complaint(f" on line {lines[-1]}" if lines else "", type(fault).__name__, str(fault)), FAILED)


def main():
    try:
        run_notebook() if REQUEST["notebook"] else run_script()
    except BaseException as fault:  # sys.exit() too, which gives no rows.
        refusal = fault if isinstance(fault, Refusal) else refusal_for(fault)
        (WORK / "fault").write_text(str(refusal), encoding="utf-8", errors="replace")
        sys.exit(refusal.status)


if __name__ == "__main__":
    main()
