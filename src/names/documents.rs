//! The sketches of a text, of the files that it uses, and of the built-in files.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;

use crate::catalog::{self, BuiltIn};
use crate::files::Folder;
use crate::input;
use crate::limits::FILE_BYTES;
use crate::source::{FileId, Label, Source, Sources};
use crate::syntax::sketch::{Declared, Sketch};

/// So many `use` statements are followed in all. This also ends a cycle that `Files::identify` does not show.
const MOST_USES: usize = 1_000;

/// By the name of the file, and whether it is a genre's.
static BUILT_IN: LazyLock<FxHashMap<(&str, bool), Sketch>> =
    LazyLock::new(|| catalog::files().iter().map(|file| ((file.name, file.is_genre), Sketch::of(file.text))).collect());

#[derive(Clone, Copy)]
pub(super) enum Home {
    User(FileId),
    BuiltIn(&'static BuiltIn),
}

#[derive(Clone, Copy)]
pub(super) struct Document<'a> {
    pub home: Home,
    pub text: &'a str,
    pub sketch: &'a Sketch,
}

/// The definition that a name of the catalog stands for. Each other name of a genre stands for the genre.
pub(super) fn built_in(name: &str) -> Option<(Document<'static>, &'static Declared)> {
    let file = catalog::defining(name)?;
    let sketch = &BUILT_IN[&(file.name, file.is_genre)];
    let named = |name: &str| sketch.top().declarations().find(|declared| &file.text[declared.name.clone()] == name);
    let declared = named(name).or_else(|| named(file.name))?;
    Some((Document { home: Home::BuiltIn(file), text: file.text, sketch }, declared))
}

/// The user's files, each at the position of its `FileId`.
pub(super) struct Documents {
    pub sources: Sources,
    sketches: Vec<Sketch>,
    uses: Vec<Vec<FileId>>,
}

impl Documents {
    /// A used file that cannot be read is left out.
    pub fn load(main: Source) -> Documents {
        let label = &main.label;
        let mut loader = Loader { known: FxHashMap::default(), uses_left: MOST_USES, bytes_left: FILE_BYTES.most };
        if let Some(folder) = &label.folder
            && let Ok(path) = folder.files.identify(Path::new(&label.name))
        {
            loader.known.insert(path, FileId::MAIN);
        }
        let mut documents = Documents { sources: Sources::new(Arc::new(main)), sketches: Vec::new(), uses: Vec::new() };
        let mut file = FileId::MAIN;
        while documents.sources.texts().nth(file.0 as usize).is_some() {
            let source = documents.sources.get(file).clone();
            let sketch = Sketch::of(source.text());
            let mut uses = Vec::new();
            if let Some(folder) = &source.label.folder {
                for path in &sketch.uses {
                    uses.extend(loader.follow(&source.text()[path.clone()], folder, &mut documents.sources));
                }
            }
            documents.sketches.push(sketch);
            documents.uses.push(uses);
            file.0 += 1;
        }
        documents
    }

    pub fn get(&self, file: FileId) -> Document<'_> {
        Document {
            home: Home::User(file),
            text: self.sources.get(file).text(),
            sketch: &self.sketches[file.0 as usize],
        }
    }

    pub fn used_by(&self, document: Document) -> &[FileId] {
        match document.home {
            Home::User(file) => &self.uses[file.0 as usize],
            Home::BuiltIn(_) => &[],
        }
    }
}

struct Loader {
    known: FxHashMap<PathBuf, FileId>,
    uses_left: usize,
    /// For all the used files together.
    bytes_left: usize,
}

impl Loader {
    fn follow(&mut self, written: &str, folder: &Folder, sources: &mut Sources) -> Option<FileId> {
        self.uses_left = self.uses_left.checked_sub(1)?;
        let path = folder.path.join(written);
        let real = folder.files.identify(&path).ok()?;
        if let Some(&file) = self.known.get(&real) {
            return Some(file);
        }
        let mut bytes = folder.files.open(&path).ok()?.take(self.bytes_left as u64);
        let folder = Some(Folder::of(&path, &folder.files));
        let source = input::decode(&mut bytes, Label { name: path.display().to_string(), folder, ..Label::default() });
        self.bytes_left = bytes.limit() as usize;
        let file = sources.add(source.ok()?);
        self.known.insert(real, file);
        Some(file)
    }
}
