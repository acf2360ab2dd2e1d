//! Completion, signatures, hover and definitions, all from the names that are in scope.

use lsp_types::{
    CompletionItem, CompletionItemKind, Documentation, Hover, HoverContents, Location, MarkupContent, MarkupKind,
    ParameterInformation, ParameterLabel, SignatureHelp, SignatureInformation, TextDocumentPositionParams,
};
use puzc::{Name, NameKind};
use unicode_normalization::UnicodeNormalization;

use super::buffers::{Buffers, Document};
use super::cursor::{Call, call_at, word_at};
use super::lines::Lines;

/// A place in an open document.
pub(super) struct Question<'a> {
    buffers: &'a Buffers,
    document: &'a Document,
    lines: Lines<'a>,
    offset: usize,
    names: Vec<Name>,
}

impl<'a> Question<'a> {
    pub fn at(place: &TextDocumentPositionParams, buffers: &'a Buffers) -> Option<Question<'a>> {
        let document = buffers.get(&place.text_document.uri)?;
        let lines = Lines::of(&document.text);
        let offset = lines.offset(place.position);
        let (line, column) = lines.place(offset);
        let names = buffers.reader().names(&document.path.to_string_lossy(), &document.text, line, column);
        Some(Question { buffers, document, lines, offset, names })
    }

    fn named(&self, word: &str) -> Option<&Name> {
        let word: String = word.nfc().collect();
        self.names.iter().find(|name| name.name == word)
    }

    fn under_cursor(&self) -> Option<&Name> {
        self.named(&self.document.text[word_at(&self.document.text, self.offset)])
    }

    fn call(&self) -> Option<(Call<'a>, &Name)> {
        let call = call_at(&self.document.text, self.offset)?;
        let callee = self.named(call.name).filter(|name| !name.parameters.is_empty())?;
        Some((call, callee))
    }

    /// The options of the call that the cursor is in, and then the names, nearest first.
    pub fn completions(&self) -> Vec<CompletionItem> {
        let mut items = Vec::new();
        for parameter in self.call().iter().flat_map(|(_, callee)| &callee.parameters) {
            if let Some((option, _)) = parameter.split_once(':') {
                let item = CompletionItem::new_simple(format!("{option}:"), parameter.clone());
                items.push(CompletionItem { kind: Some(CompletionItemKind::PROPERTY), ..item });
            }
        }
        for name in &self.names {
            let item = CompletionItem::new_simple(name.name.clone(), name.signature.clone());
            let documentation = name.words.clone().map(Documentation::String);
            items.push(CompletionItem { kind: Some(icon(name.kind)), documentation, ..item });
        }
        for (rank, item) in items.iter_mut().enumerate() {
            item.sort_text = Some(format!("{rank:05}"));
        }
        items
    }

    pub fn signature(&self) -> Option<SignatureHelp> {
        let (call, Name { signature, parameters, words, .. }) = self.call()?;
        let active = match call.label {
            Some(label) => parameters.iter().position(|parameter| parameter.split(':').next() == Some(label)),
            None => parameters.iter().position(|parameter| parameter.ends_with("...")).filter(|&at| at < call.position),
        };
        let described = |parameter: &String| ParameterInformation {
            label: ParameterLabel::Simple(parameter.clone()),
            documentation: None,
        };
        let signature = SignatureInformation {
            label: signature.clone(),
            documentation: words.clone().map(Documentation::String),
            parameters: Some(parameters.iter().map(described).collect()),
            active_parameter: None,
        };
        let active_parameter = Some(active.unwrap_or(call.position) as u32);
        Some(SignatureHelp { signatures: vec![signature], active_signature: Some(0), active_parameter })
    }

    /// As plain text, since the words may be a user's.
    pub fn hover(&self) -> Option<Hover> {
        let name = self.under_cursor().filter(|name| name.kind != NameKind::Keyword)?;
        let value = match &name.words {
            Some(words) => format!("{}\n\n{words}", name.signature),
            None => name.signature.clone(),
        };
        let range = Some(self.lines.span(word_at(&self.document.text, self.offset)));
        Some(Hover { contents: HoverContents::Markup(MarkupContent { kind: MarkupKind::PlainText, value }), range })
    }

    pub fn definition(&self) -> Option<Location> {
        let range = self.under_cursor()?.range.as_ref()?;
        let Some(file) = &range.file else {
            return Some(Location::new(self.document.uri.clone(), self.lines.range(range)));
        };
        let used = self.buffers.load(file.as_ref())?;
        Some(Location::new(used.uri.clone(), Lines::of(&used.text).range(range)))
    }
}

fn icon(kind: NameKind) -> CompletionItemKind {
    match kind {
        NameKind::Keyword => CompletionItemKind::KEYWORD,
        NameKind::Genre => CompletionItemKind::CLASS,
        NameKind::Rule => CompletionItemKind::METHOD,
        NameKind::Function => CompletionItemKind::FUNCTION,
        NameKind::Constant => CompletionItemKind::CONSTANT,
        _ => CompletionItemKind::VARIABLE,
    }
}
