//! The editor, its find bar, and the preview.

use std::ops::Range;

use cloisonne::prelude::*;
use cloisonne::text::Edit;
use cloisonne::{Cx, system};

use super::{Bench, Document};

/// The editor does not get a byte order mark, which stays where it is.
fn body(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

impl Bench {
    pub fn editor(self, ui: &mut Ui, document: Document) -> View<NumberedText> {
        let (whole, found) =
            (document.text.read(ui), Highlight::new().background(ColorValue::var("--found")));
        let mark = whole.len() - body(whole).len();
        let area = (text_area().initial_text(body(whole)).keep_line_ends().keep_selection_shown())
            .label(document.name(ui))
            .set(TextInput::select, 0..0)
            .on_mount(move |ui, area| document.editor.set(ui, Some(area)))
            .on(move |ui, Edit { range, text, .. }| {
                document.text.write(ui).replace_range(range.start + mark..range.end + mark, text);
            })
            .on(move |ui, at: &SelectionChanged| self.caret.set(ui, (at.line + 1, at.column + 1)))
            .shortcut(Key::Tab, move |ui| {
                self.edit(ui, |area, cx| area.replace(cx, area.selection(), "\t"))
            })
            .bind(
                move |area, cx, all: Vec<_>| {
                    let all = all.into_iter().map(|bytes| (bytes, found.clone()));
                    area.set_highlights(cx, HighlightLayer(0), 0..usize::MAX, all);
                },
                move |ui| {
                    if self.document(ui) == Some(document) { self.matches(ui) } else { Vec::new() }
                },
            );
        line_numbers(area).css("font-family: monospace; --found: rgb(255 190 0 / 35%)")
    }

    pub fn preview(self, document: Document) -> View<ScrollView> {
        let beside = move |ui: &Ui, name: &str| Some(document.path.get(ui)?.parent()?.join(name));
        let page = markdown(move |ui| document.text.get(ui))
            .images(move |ui, source, _| Image::open(beside(ui, source)?).ok().map(image))
            .on_link(move |ui, target| match beside(ui, target).filter(|path| path.is_file()) {
                Some(path) => self.open(ui, &path),
                None => {
                    _ = system::open_link(ui, target, move |ui, done| {
                        _ = done.map_err(|why| self.fail(ui, why.to_string()))
                    })
                }
            });
        scroll_view(page.padding(20))
    }

    fn edit(self, ui: &mut Ui, change: impl FnOnce(&mut TextInput, &mut Cx<'_>)) {
        self.document(ui)
            .and_then(|own| own.editor.get(ui))
            .and_then(|area| ui.update(area, change));
    }

    fn matches(self, ui: &Ui) -> Vec<Range<usize>> {
        let query = self.query.read(ui);
        let document = self.document(ui).filter(|_| self.is_finding.get(ui) && !query.is_empty());
        let found =
            document.into_iter().flat_map(|own| body(own.text.read(ui)).match_indices(query));
        found.map(|(at, text)| at..at + text.len()).collect()
    }

    pub fn find_next(self, ui: &mut Ui) {
        let all = self.matches(ui);
        self.edit(ui, |area, cx| {
            let next = all.iter().find(|bytes| bytes.start >= area.selection().end).or(all.first());
            next.into_iter().for_each(|bytes| area.select(cx, bytes.clone()));
        });
    }

    /// Replaces the matches that are selected, or with `all` every one.
    fn replace(self, ui: &mut Ui, text: &str, all: bool) {
        let mut found = self.matches(ui);
        self.edit(ui, |area, cx| {
            found.retain(|bytes| all || *bytes == area.selection());
            area.replace_all(cx, found.into_iter().map(|bytes| (bytes, text)));
        });
        ui.defer(move |ui| self.find_next(ui));
    }

    pub fn find_bar(self, ui: &mut Ui) -> View<Panel> {
        let new = ui.signal(String::new());
        let field = |name, text| text_input().label(name).placeholder(name).value(text);
        (row().css("gap: 8px; padding: 8px; align-items: center; flex-wrap: wrap"))
            .child(field("Find", self.query).id("query").on_submit(move |ui, _| self.find_next(ui)))
            .child(
                field("Replace with", new).on_submit(move |ui, text| self.replace(ui, text, false)),
            )
            .child(button("Replace all").on_click(move |ui| self.replace(ui, &new.get(ui), true)))
            .child(text(move |ui| format!("{} found", self.matches(ui).len())).role(Role::Status))
    }
}
