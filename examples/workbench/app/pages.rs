//! The editor, its find bar, and the preview.

use super::*;

/// The editor does not get a byte order mark, which stays where it is.
fn body(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

impl Bench {
    pub fn editor(self, ui: &mut Ui, document: Document) -> View<NumberedText> {
        let whole = document.text.read(ui);
        let mark = whole.len() - body(whole).len();
        let highlight = |area: &mut TextInput, cx: &mut Cx<'_>, found: Vec<_>| {
            let look = Highlight::new().background(Color::from_rgba8(255, 190, 0, 90));
            let found = found.into_iter().map(|bytes| (bytes, look.clone()));
            area.set_highlights(cx, HighlightLayer(0), 0..usize::MAX, found);
        };
        let indent = |area: &mut TextInput, cx: &mut Cx| area.replace(cx, area.selection(), "\t");
        let area = (text_area().initial_text(body(whole)).keep_selection_shown())
            .label(document.name(ui))
            .set(TextInput::select, 0..0)
            .bind(highlight, move |ui| self.matches(ui, Some(document)))
            .shortcut(Key::Tab, move |ui| self.edit(ui, indent))
            .on_mount(move |ui, area| document.editor.set(ui, Some(area)))
            .on(move |ui, Edit { range, text, .. }| {
                document.text.write(ui).replace_range(range.start + mark..range.end + mark, text);
            })
            .on(move |ui, SelectionChanged { line, column, .. }| {
                document.caret.set(ui, format!("Line {}, column {}", line + 1, column + 1));
            });
        line_numbers(area).css("font-family: monospace")
    }

    pub fn preview(self, document: Document) -> View<ScrollView> {
        let beside = move |ui: &Ui, name: &str| {
            cloisonne::files::linked_from(self.folder.read(ui), document.path.get(ui)?, name).ok()
        };
        let opened = move |ui: &mut Ui, outcome| _ = self.check(ui, "Not opened", outcome);
        let page = markdown(move |ui| document.text.get(ui))
            .images(move |ui, source, _| Image::open(beside(ui, source)?).ok().map(image))
            .on_link(move |ui, target| match beside(ui, target) {
                Some(path) => self.open(ui, &path),
                None => _ = open_link(ui, target, opened),
            });
        scroll_view(page.padding(20))
    }

    fn edit(self, ui: &mut Ui, change: impl FnOnce(&mut TextInput, &mut Cx<'_>)) {
        let area = self.document(ui).and_then(|own| own.editor.get(ui));
        area.and_then(|area| ui.update(area, change));
    }

    fn matches(self, ui: &Ui, document: Option<Document>) -> Vec<Range<usize>> {
        let query = self.query.read(ui);
        let document = document.filter(|_| self.is_finding.get(ui) && !query.is_empty());
        let found = document.iter().flat_map(|own| body(own.text.read(ui)).match_indices(query));
        found.map(|(at, text)| at..at + text.len()).collect()
    }

    fn find_next(self, ui: &mut Ui) {
        let all = self.matches(ui, self.document(ui));
        self.edit(ui, |area, cx| {
            let next = all.iter().find(|bytes| bytes.start >= area.selection().end).or(all.first());
            next.into_iter().for_each(|bytes| area.select(cx, bytes.clone()));
        });
    }

    /// Replaces the match that is selected, or with `all` every one.
    fn replace(self, ui: &mut Ui, text: &str, all: bool) {
        let mut found = self.matches(ui, self.document(ui));
        self.edit(ui, |area, cx| {
            found.retain(|bytes| all || *bytes == area.selection());
            area.replace_all(cx, found.into_iter().map(|bytes| (bytes, text)));
        });
        ui.defer(move |ui| self.find_next(ui));
    }

    pub fn find_bar(self, ui: &mut Ui) -> View<Panel> {
        let new = ui.signal(String::new());
        let field = |name, text| text_input().label(name).placeholder(name).value(text);
        let count = move |ui: &Ui| format!("{} found", self.matches(ui, self.document(ui)).len());
        (row().css("gap: 8px; padding: 8px; align-items: center; flex-wrap: wrap"))
            .child(field("Find", self.query).id("query").on_submit(move |ui, _| self.find_next(ui)))
            .child(field("Replace", new).on_submit(move |ui, text| self.replace(ui, text, false)))
            .child(button("Replace all").on_click(move |ui| self.replace(ui, &new.get(ui), true)))
            .child(text(count).role(Role::Status))
    }
}
