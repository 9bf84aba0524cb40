//! A function that makes a view, and its own source.

use cloisonne::prelude::*;

use super::{code, icons};

/// The named functions of `$file`, each of which takes the `Ui` and gives a view.
macro_rules! samples {
    ($file:literal: $($name:ident),+) => {
        &[$(Sample {
            name: stringify!($name),
            file: include_str!($file),
            build: |ui| $name(ui).any(),
        }),+]
    };
}
pub(super) use samples;

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub name: &'static str,
    /// rustfmt has laid the function out at the top level of this.
    pub file: &'static str,
    pub build: fn(&mut Ui) -> AnyView,
}

impl Sample {
    /// Its name, as words.
    pub fn title(self) -> String {
        self.name[..1].to_uppercase() + &self.name[1..].replace('_', " ")
    }

    /// The file before the function, and from there on.
    fn split(self) -> (&'static str, &'static str) {
        self.file.split_at(
            self.file.find(&format!("\nfn {}(", self.name)).expect("it is in this file") + 1,
        )
    }

    /// Its doc comment.
    pub fn note(self) -> String {
        let lines = self.split().0.lines().rev().map_while(|line| line.strip_prefix("/// "));
        Vec::from_iter(Vec::from_iter(lines).into_iter().rev()).join(" ")
    }

    pub fn function(self) -> String {
        let lines = self.split().1.lines().take_while(|&line| line != "}");
        Vec::from_iter(lines.chain(["}"])).join("\n")
    }

    /// Its card, and after that its code once the user has unfolded it.
    pub fn add_to(self, page: View<Panel>, ui: &mut Ui) -> View<Panel> {
        let stage = panel().class("stage").child((self.build)(ui));
        let about = About { id: self.name, title: self.title(), note: self.note() };
        about.add_to(page, ui, stage, move |_| self.function())
    }
}

/// What a card says of its specimen.
pub struct About {
    pub id: &'static str,
    pub title: String,
    pub note: String,
}

impl About {
    pub fn add_to(
        self,
        page: View<Panel>,
        ui: &mut Ui,
        stage: View<Panel>,
        function: impl Fn(&Ui) -> String + Copy + 'static,
    ) -> View<Panel> {
        let (Self { id, title, note }, is_unfolded) = (self, ui.signal(false));
        let whole = move |ui: &Ui| with_all_that_it_needs(&function(ui));
        let name = format!("Code of {title}");
        let unfold =
            button(row().class("captioned").child(icons::drawn(icons::CODE)).child("Code"))
                .class("ghost")
                .label(&name)
                .state_if(State::Open, move |ui| is_unfolded.get(ui))
                .on_click(move |ui| *is_unfolded.write(ui) ^= true);
        let copy = code::copy_button(ui, &format!("Copy the code of {title}"), whole);
        let heading = (row().class("sample-heading"))
            .child(label(title).class("sample-title").role(Role::Heading))
            .child(unfold)
            .child(copy.class("ghost"));
        let about = column().class("about").child(heading).child(label(note).class("muted"));
        page.child(column().id(id).class("card").child(stage).child(about)).child_if(
            move |ui| is_unfolded.get(ui),
            move |_| code::listing(whole).label(&name).on_mount(|ui, listing| ui.reveal(listing)),
        )
    }
}

/// A function under the imports and colours that it names, so that it compiles by itself.
fn with_all_that_it_needs(function: &str) -> String {
    let words =
        Vec::from_iter(function.split(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | ':')));
    let colors = include_str!("palette.rs").lines().filter_map(|line| {
        let definition = line.strip_prefix("pub ")?;
        let (name, _) = definition.strip_prefix("const ")?.split_once(": Color = ")?;
        words.contains(&name).then(|| format!("{definition}\n"))
    });
    let time = function.contains("Duration").then_some("use std::time::Duration;\n\n");
    let imports = format!("{}use cloisonne::prelude::*;\n", time.unwrap_or_default());
    let parts = [imports, colors.collect(), format!("{function}\n")];
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("\n")
}
