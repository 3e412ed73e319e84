/** Python that evaluates to a function. With a request it runs the code, and without one it tidies up. */
export const DRIVER = `
def make_driver():
    import builtins, gc, linecache, os, sys
    from importlib.machinery import NamespaceLoader
    from json import loads
    from traceback import print_exception
    from types import ModuleType

    for name in list(sys.modules):
        if name.partition(".")[0] in ("js", "pyodide_js"):
            del sys.modules[name]
    sys.dont_write_bytecode = True
    stdout, stderr = sys.stdout, sys.stderr
    stdout.reconfigure(line_buffering=True)
    path, environ, depth = list(sys.path), dict(os.environ), sys.getrecursionlimit()
    names, own_main, stdin = dict(vars(builtins)), sys.modules["__main__"], sys.stdin
    builtin_names = vars(builtins)
    os.chdir("/scratch")

    def execute(code, main):
        linecache.cache["main.py"] = (len(code), None, code.splitlines(True), "main.py")
        try:
            try:
                exec(compile(code, "main.py", "exec"), vars(main))
            finally:
                builtin_names.update(names)
                sys.settrace(None)
                sys.setprofile(None)
        except SystemExit as exit:
            if exit.code in (None, 0):
                return "ok"
            print(exit.code if isinstance(exit.code, str) else f"Exited with {exit.code}.", file=stderr)
            return "error"
        except MemoryError:
            return "memory"
        except BaseException as error:
            print_exception(type(error), error, error.__traceback__.tb_next, file=stderr)
            return "error"
        return "ok"

    def run(request):
        request = loads(request)
        main = sys.modules["__main__"] = ModuleType("__main__")
        sys.argv = ["main.py"]
        main.args = request["args"]
        status = execute(request["code"], main)
        # Files that the code left open are flushed as its globals go.
        sys.stdin, sys.stdout, sys.stderr = stdin, stdout, stderr
        sys.modules["__main__"] = own_main
        vars(main).clear()
        gc.collect()
        for stream in (stdout, stderr):
            if not stream.closed:
                stream.flush()
        return status

    def is_from_library(module):
        fields = getattr(module, "__dict__", {})
        if fields.get("__file__"):
            return fields["__file__"].startswith("/lib/")
        # A folder without __init__.py has no file, and keeps its modules as attributes.
        return not isinstance(fields.get("__loader__"), NamespaceLoader)

    def tidy():
        for name in builtin_names.keys() - names.keys():
            del builtin_names[name]
        os.chdir("/scratch")
        os.environ.clear()
        os.environ.update(environ)
        sys.path = list(path)
        sys.setrecursionlimit(depth)
        for name, module in list(sys.modules.items()):
            if not is_from_library(module):
                del sys.modules[name]
        for folder in list(sys.path_importer_cache):
            if not folder.startswith("/lib/"):
                del sys.path_importer_cache[folder]
        linecache.clearcache()
        return "closed" if stdin.closed or stdout.closed or stderr.closed else "ok"

    # The collection after each run then passes over only what runs have made.
    gc.freeze()
    return lambda request=None: tidy() if request is None else run(request)

make_driver()
`;
