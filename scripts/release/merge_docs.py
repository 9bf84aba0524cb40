"""Joins the rustdoc JSON of a workspace's crates, as if they were private modules of one of them.

    merge_docs.py FOLDER ROOT-CRATE

cargo-semver-checks does not follow a re-export into another crate. In the joined document it has no
need to: it sees all that the root crate exports, wherever that is defined.
"""

import json
import sys
from pathlib import Path

# The fields whose numbers are ids of items. Each crate numbers its items in its own way.
ID_FIELDS = {"id", "items", "impls", "implementations", "fields", "variants", "tuple"}


class Merged:
    def __init__(self, documents):
        self.documents = documents
        self.ids, self.index, self.paths, self.crates = {}, {}, {}, {}
        # Another crate knows an item only by the place of its definition.
        self.definitions = {
            (summary["kind"], *summary["path"]): (crate, int(number))
            for crate, document in documents.items()
            for number, summary in document["paths"].items()
            if summary["crate_id"] == 0
        }
        for crate in documents:
            self.add(crate)
        self.attach_impls()
        self.name_foreign_exports()

    def id(self, crate, number):
        key = (crate, number)
        summary = self.documents[crate]["paths"].get(str(number))
        if summary and summary["crate_id"] != 0:
            place = (summary["kind"], *summary["path"])
            key = self.definitions.get(place, place)
        return self.ids.setdefault(key, len(self.ids))

    def crate_id(self, crate, number):
        name = self.documents[crate]["external_crates"][str(number)]["name"] if number else crate
        return 0 if name in self.documents else self.crates.setdefault(name, len(self.crates) + 1)

    def renumbered(self, crate, value, field=None):
        if isinstance(value, dict):
            return {key: self.renumbered(crate, inner, key) for key, inner in value.items()}
        if isinstance(value, list):
            return [self.renumbered(crate, inner, field) for inner in value]
        if field == "crate_id":
            return self.crate_id(crate, value)
        return self.id(crate, value) if field in ID_FIELDS and type(value) is int else value

    def add(self, crate):
        document = self.documents[crate]
        for number, summary in document["paths"].items():
            self.paths[self.id(crate, int(number))] = self.renumbered(crate, summary)
        for item in document["index"].values():
            is_own = item["crate_id"] == 0
            item = self.renumbered(crate, item | {"links": {}})
            if is_own or item["id"] not in self.index:
                self.index[item["id"]] = item

    def attach_impls(self):
        """Lists each impl with its type, which may be in a crate that does not know of it."""
        for item in self.index.values():
            impl = item["inner"].get("impl")
            owner = impl and self.index.get(impl["for"].get("resolved_path", {}).get("id"))
            if owner and item["crate_id"] == 0:
                [inner] = owner["inner"].values()
                if item["id"] not in inner.get("impls", [item["id"]]):
                    inner["impls"].append(item["id"])

    def name_foreign_exports(self):
        """Puts an empty module behind each re-export of a dependency, so that its loss is seen."""
        for item in list(self.index.values()):
            use = item["inner"].get("use")
            if not use or item["visibility"] != "public" or use["id"] not in self.paths:
                continue
            summary = self.paths[use["id"]]
            if summary["crate_id"] != 0:
                use["id"] = self.ids.setdefault(("export", use["id"]), len(self.ids))
                self.paths[use["id"]] = summary | {"crate_id": 0, "kind": "module"}
                module = {"is_crate": False, "items": [], "is_stripped": False}
                stub = {"id": use["id"], "name": summary["path"][-1], "attrs": [], "inner": {"module": module}}
                self.index[use["id"]] = item | stub

    def rooted_at(self, crate):
        for other, document in self.documents.items():
            self.index[self.id(other, document["root"])]["inner"]["module"]["is_crate"] = other == crate
        externals = {number: {"name": name, "html_root_url": None, "path": ""} for name, number in self.crates.items()}
        root = self.id(crate, self.documents[crate]["root"])
        return self.documents[crate] | {"root": root, "index": self.index, "paths": self.paths, "external_crates": externals}


folder, root_crate = sys.argv[1:]
files = sorted(Path(folder).glob("*.json"))
print(json.dumps(Merged({file.stem: json.loads(file.read_bytes()) for file in files}).rooted_at(root_crate)))
