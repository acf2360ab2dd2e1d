//! The documents that the editor has open. For `use`, they stand in front of the files on the disk.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use puzc::{Disk, Files, Reader};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

pub(super) struct Document {
    pub uri: Uri,
    /// Where it is saved, or would be.
    pub path: PathBuf,
    pub text: String,
}

impl Document {
    pub fn new(uri: Uri, text: String) -> Document {
        let written = percent_decode_str(uri.path().as_str()).decode_utf8_lossy();
        // On Windows the drive follows a slash.
        let path = PathBuf::from(if cfg!(windows) { written.trim_start_matches('/') } else { &written });
        Document { uri, path, text }
    }

    pub fn may_use_files(&self) -> bool {
        self.text.split("use").skip(1).any(|rest| rest.trim_start().starts_with(['"', '“']))
    }
}

/// A clone keeps the texts of its moment.
#[derive(Clone, Default)]
pub(super) struct Buffers(BTreeMap<String, Arc<Document>>);

impl Buffers {
    pub fn put(&mut self, document: Document) {
        self.0.insert(document.uri.to_string(), Arc::new(document));
    }

    pub fn remove(&mut self, uri: &Uri) {
        self.0.remove(uri.as_str());
    }

    pub fn get(&self, uri: &Uri) -> Option<&Document> {
        self.0.get(uri.as_str()).map(Arc::as_ref)
    }

    pub fn all(&self) -> Vec<Arc<Document>> {
        self.0.values().cloned().collect()
    }

    pub fn reader(&self) -> Reader {
        Reader::new().files(self.clone())
    }

    /// A file that a range names.
    pub fn load(&self, path: &Path) -> Option<Arc<Document>> {
        if let Some(document) = self.at(path) {
            return Some(document.clone());
        }
        let text = puzc::decode_text("", &std::fs::read(path).ok()?).ok()?;
        let whole = path.canonicalize().ok()?.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
        let encoded = utf8_percent_encode(whole.trim_start_matches(['/', '?']), ESCAPED);
        Some(Arc::new(Document::new(format!("file:///{encoded}").parse().ok()?, text)))
    }

    fn at(&self, path: &Path) -> Option<&Arc<Document>> {
        let wanted = identity(path);
        self.0.values().find(|document| identity(&document.path) == wanted)
    }
}

/// The same for all paths to one file, even if that is yet to be saved.
fn identity(path: &Path) -> PathBuf {
    let unsaved = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(unsaved).unwrap_or_else(|| path.into())
}

impl Files for Buffers {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        match self.at(path) {
            Some(document) => Ok(Box::new(Cursor::new(document.text.clone()))),
            None => Disk.open(path),
        }
    }

    fn identify(&self, path: &Path) -> io::Result<PathBuf> {
        if self.at(path).is_some() { Ok(identity(path)) } else { Disk.identify(path) }
    }
}
