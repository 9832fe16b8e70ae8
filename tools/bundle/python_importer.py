def _ahc_add_modules(version: str, sources: "dict[str, str]") -> None:
    """Lets `import` find these files. They are real files, since Numba and multiprocessing need that."""
    import os
    import sys

    here = os.path.dirname(os.path.abspath(__file__))
    folder = os.path.join(here, "__pycache__", version)
    if not os.path.isdir(folder) and not os.access(here, os.W_OK):
        folder = __import__("tempfile").mkdtemp()  # its own imports could hide a module of the solver's
    for name, source in sources.items():
        path = os.path.join(folder, name)
        if not os.path.exists(path):
            os.makedirs(os.path.dirname(path), exist_ok=True)
            with open(f"{path}.{os.getpid()}", "w", encoding="utf-8") as file:
                file.write(source)
            os.replace(file.name, path)
    sys.path.insert(0, folder)
