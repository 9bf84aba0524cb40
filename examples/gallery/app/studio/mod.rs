//! Design a panel by hand or by pasting CSS, and take it away as CSS or as Rust.

mod design;
mod easel;
mod edge_tab;
mod effects_tab;
mod fill_tab;
mod for_browsers;
mod handles;
pub mod keeping;
mod layers;
mod packing;
mod pasting;
mod presets;
mod shadows_tab;
mod values;

use cloisonne::prelude::*;
pub use design::Design;
use pasting::Pasted;

use super::{code, dials, icons};

#[derive(Clone, Copy, PartialEq)]
enum Language {
    /// For a web page.
    Css,
    /// For a stylesheet of this toolkit's, which has more properties.
    Stylesheet,
    Rust,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Tab {
    Fill,
    Edge,
    Shadows,
    Effects,
}

pub fn studio(ui: &mut Ui, design: Design) -> View<Panel> {
    let undo = Command::new("Undo", move |ui| design.undo(ui))
        .keys(Shortcut::command('z'))
        .enabled(move |ui| design.can_undo(ui));
    let redo =
        Command::new("Redo", move |ui| design.redo(ui)).enabled(move |ui| design.can_redo(ui));
    let redo_keys =
        [Shortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, 'z'), Shortcut::command('y')];
    let history = [(&undo, icons::UNDO), (&redo, icons::REDO)].map(|(command, drawing)| {
        command_button(command.clone().icon(move || icons::drawn(drawing))).class("ghost")
    });
    (panel().class("studio").window_commands(redo_keys.map(|keys| redo.clone().keys(keys))))
        .window_commands([undo])
        .child(easel::easel(ui, design, row().children(history)))
        .child(settings(ui, design))
        .child(result(ui, design))
        .child(paste(ui, design))
}

fn settings(ui: &mut Ui, design: Design) -> View<Panel> {
    let tab = ui.signal(Tab::Fill);
    let names = [
        (Tab::Fill, "Fill"),
        (Tab::Edge, "Edge"),
        (Tab::Shadows, "Shadows"),
        (Tab::Effects, "Effects"),
    ];
    let page = tab_panel(tab, move |_, tab| match tab {
        Tab::Fill => fill_tab::tab(design),
        Tab::Edge => edge_tab::tab(design),
        Tab::Shadows => shadows_tab::tab(design),
        Tab::Effects => effects_tab::tab(design),
    });
    column().class("settings").child(tabs(names).value(tab)).child(page.label("Settings"))
}

fn section(title: &str) -> View<Panel> {
    section_with(title, row())
}

/// `tools` stand at the end of the title.
fn section_with(title: &str, tools: impl Into<AnyView>) -> View<Panel> {
    let heading = row().class("section-heading").child(label(title).grow(1.0)).child(tools);
    column().class("section").role(Role::Group).label(title).child(heading)
}

/// A named menu, which shows nothing where the design has none of its options.
fn choice<T: Clone + PartialEq + 'static>(
    name: &str,
    options: impl IntoIterator<Item = (T, impl Into<String>)>,
    read: impl Fn(&Ui) -> T + 'static,
    mut write: impl FnMut(&mut Ui, T) + 'static,
) -> View<Panel> {
    let menu = select(options).label(name).bind(Control::set_value, read);
    dials::named(name).child(menu.on_change(move |ui, chosen| write(ui, chosen.clone())))
}

/// The same, of a property's keywords. The first is its initial value.
fn keywords<const N: usize>(
    name: &str,
    words: [&str; N],
    read: impl Fn(&Ui) -> String + 'static,
    write: impl FnMut(&mut Ui, String) + 'static,
) -> View<Panel> {
    let options = words
        .map(|word| (word.to_owned(), word[..1].to_uppercase() + &word[1..].replace('-', " ")));
    let initial = words[0].to_owned();
    choice(
        name,
        options,
        move |ui| Some(read(ui)).filter(|word| !word.is_empty()).unwrap_or(initial.clone()),
        write,
    )
}

fn result(ui: &mut Ui, design: Design) -> View<Panel> {
    let language = ui.signal(Language::Css);
    let printed = move |ui: &Ui| match language.get(ui) {
        Language::Css => {
            values::with_plain_colors(&for_browsers::css(design.style(ui), design.size(ui)))
        }
        Language::Stylesheet => values::with_plain_colors(&design.style(ui).to_css()),
        Language::Rust => design.style(ui).to_rust(),
    };
    let names = [
        (Language::Css, "Web CSS"),
        (Language::Stylesheet, "Stylesheet"),
        (Language::Rust, "Rust"),
    ];
    let tools = (row().class("tools"))
        .child(radio_group(names).class("segmented").label("Language").value(language))
        .child_if(
            move |ui| design.is_kept.get(ui),
            move |ui| code::copier(ui, "Copy link", move |ui| keeping::copy_link(ui, design)),
        )
        .child(code::copy_button(ui, "Copy", printed).class("primary"));
    column().class("result").child(tools).child(code::listing(printed).label("Result"))
}

fn paste(ui: &mut Ui, design: Design) -> View<Panel> {
    let pasted = ui.memo(move |ui| Pasted::read(&design.pasted(ui)));
    let errors =
        move |ui: &Ui| Vec::from_iter(pasted.read(ui).errors.iter().map(ToString::to_string));
    let notes = move |ui: &Ui| {
        let Pasted { left_out, has_more_rules, .. } = pasted.get(ui);
        let left_out = (!left_out.is_empty())
            .then(|| format!("Left out, since they depend on a page: {}.", left_out.join(", ")));
        Vec::from_iter(
            left_out
                .into_iter()
                .chain(has_more_rules.then(|| "Only the first rule is used.".into())),
        )
    };
    let field = (text_area().rows(1..=4).label("Paste CSS"))
        .bind(Control::set_value, move |ui| design.pasted(ui))
        .on_change(move |ui, css| design.paste(ui, css))
        .placeholder("Paste CSS here, and it fills the controls")
        .invalid(move |ui| !errors(ui).is_empty());
    (column().class("paste").child(field))
        .child(column().class("errors").role(Role::Alert).keyed(errors, |_, error| label(error)))
        .child(column().class("notes").role(Role::Status).keyed(notes, |_, note| label(note)))
}
