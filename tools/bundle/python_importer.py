def _ahc_add_modules(sources: "dict[str, str]", main_folder: str) -> None:
    """Lets `import` find the files in `sources`. Their paths begin with /bundle/."""
    import os
    import sys
    from importlib.machinery import ModuleSpec, SourceFileLoader
    from importlib.util import spec_from_file_location

    folders = {path[:end] for path in sources for end in range(1, len(path)) if path[end] == "/"}

    class Loader(SourceFileLoader):
        def get_data(self, path: str) -> bytes:
            return sources[path].encode()

    class Finder:
        def __init__(self, folder: str) -> None:
            if folder not in folders:
                raise ImportError(folder)
            self.folder = folder

        def find_spec(self, name: str, target: object = None) -> "ModuleSpec | None":
            stem = os.path.join(self.folder, name.rpartition(".")[2])
            for path in (stem + "/__init__.py", stem + ".py"):
                if path in sources:
                    return spec_from_file_location(name, path, loader=Loader(name, path))
            namespace = ModuleSpec(name, None)
            namespace.submodule_search_locations = [stem]
            return namespace if stem in folders else None

    # The solver may have added any of the other folders to its search path.
    sys.path_hooks.insert(0, Finder)  # type: ignore[arg-type]  # the other methods are optional
    sys.path[:] = [main_folder, *sys.path, *sorted(folders, key=lambda folder: (len(folder), folder))]
