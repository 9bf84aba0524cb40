use crate::authoring::chevron;
use cloisonne_core::style::{State, Styled};
use cloisonne_core::{AccessCx, Action, Changed, Control, Cx, Event, Key, Modifiers, Popup};
use cloisonne_core::{EventType, Handle, Role, Signal, Ui, View, Widget};

use super::item::{ItemKind, item};
use super::menu::{MenuStart, menu};
use super::open_menu::{MenuBuilder, OpenMenu};
use crate::authoring::TypeAhead;
use crate::{Label, LabelView, OptionsView, label};

/// The widget of [`select`].
#[derive(Debug)]
pub struct Select<T> {
    /// The values that cannot be chosen.
    disabled: Vec<T>,
    /// A copy of the values, for the binding of `disabled` to follow.
    followed: Option<Signal<Vec<T>>>,
    values: Vec<T>,
    texts: Vec<String>,
    value: Option<T>,
    open_menu: OpenMenu,
    search: TypeAhead,
}

/// A button that opens a list of options, each given as a value and its text. The first starts
/// chosen, and a value that is not among them shows no text.
///
/// Give it a [`View::label`] for screen readers.
pub fn select<T: Clone + PartialEq + 'static>(
    options: impl IntoIterator<Item = (T, impl Into<String>)>,
) -> View<Select<T>> {
    let (values, texts) = split(options);
    let value = values.first().cloned();
    let select = Select {
        disabled: Vec::new(),
        followed: None,
        values,
        texts,
        value,
        open_menu: OpenMenu::default(),
        search: Default::default(),
    };
    let caption = label(select.text().to_owned()).ellipsis().grow(1.0).min_width(0);
    View::new(select).clickable().child(caption).child(chevron())
}

impl<T: Clone + PartialEq + 'static> OptionsView<T> for View<Select<T>> {
    fn disabled_options(self, condition: impl Fn(&Ui, &T) -> bool + 'static) -> Self {
        self.on_mount(|ui, select| {
            let values = ui.widget(select).map_or(Vec::new(), |own| own.values.clone());
            let values = ui.signal(values);
            ui.update(select, |own, _| own.followed = Some(values));
            ui.watch(
                move |ui| {
                    values.read(ui).iter().filter(|own| condition(ui, own)).cloned().collect()
                },
                move |ui, disabled| _ = ui.update(select, |own, cx| own.set_disabled(cx, disabled)),
            );
        })
    }
}

fn split<T>(options: impl IntoIterator<Item = (T, impl Into<String>)>) -> (Vec<T>, Vec<String>) {
    options.into_iter().map(|(value, text)| (value, text.into())).unzip()
}

impl<T: Clone + PartialEq + 'static> Select<T> {
    /// Replaces the options, and keeps the value. An open list shows the new ones.
    pub fn set_options(&mut self, cx: &mut Cx<'_>, options: Vec<(T, String)>) {
        let (values, texts) = split(options);
        if values != self.values || texts != self.texts {
            (self.values, self.texts) = (values, texts);
            self.followed.inspect(|followed| followed.set(cx.ui(), self.values.clone()));
            self.renew_list(cx);
            self.show(cx);
        }
    }

    fn set_disabled(&mut self, cx: &mut Cx<'_>, disabled: Vec<T>) {
        if std::mem::replace(&mut self.disabled, disabled) != self.disabled {
            self.renew_list(cx);
        }
    }

    /// Rebuilds an open list. This is deferred, so that a choice in progress can close it first.
    fn renew_list(&self, cx: &mut Cx<'_>) {
        let (select, open_menu) = (cx.id().typed::<Self>(), self.open_menu.clone());
        if open_menu.is_open() {
            cx.ui().defer(move |ui| {
                if let Some(list) = ui.widget(select).map(|own| own.list(select)) {
                    open_menu.replace(ui, list);
                }
            });
        }
    }

    fn chosen(&self) -> Option<usize> {
        self.values.iter().position(|option| Some(option) == self.value.as_ref())
    }

    fn text(&self) -> &str {
        self.chosen().map_or("", |index| &self.texts[index])
    }

    fn show(&self, cx: &mut Cx<'_>) {
        let id = cx.id();
        if let Some(caption) = cx.ui().children(id).first().and_then(|&id| cx.ui().handle(id)) {
            let text = self.text().to_owned();
            cx.ui().update(caption, |caption: &mut Label, cx| caption.set_text(cx, text));
        }
        cx.request_access();
    }

    fn choose(&mut self, cx: &mut Cx<'_>, value: T) {
        if self.value.as_ref() != Some(&value) {
            self.set_value(cx, value.clone());
            cx.emit(Changed(value));
        }
    }

    fn open(&mut self, cx: &mut Cx<'_>, start: MenuStart) {
        self.open_menu.drop_down(cx, Popup::match_width, start, self.list(cx.id().typed()));
        cx.handled();
    }

    /// The options as they are now.
    fn list(&self, select: Handle<Self>) -> MenuBuilder {
        let (values, texts) = (self.values.clone(), self.texts.clone());
        let (disabled, chosen) = (self.disabled.clone(), self.chosen());
        MenuBuilder::new(move |_| {
            let options = values.iter().zip(&texts).enumerate().map(|(index, (value, text))| {
                let (is_disabled, value) = (disabled.contains(value), value.clone());
                item(text.clone(), ItemKind::Option(index))
                    .disabled(move |_| is_disabled)
                    .on_mount(move |ui, id| {
                        ui.set_state(id, State::Selected, chosen == Some(index))
                    })
                    .on_click(move |ui| {
                        _ = ui.update(select, |own, cx| own.choose(cx, value.clone()))
                    })
            });
            let mut list = menu().class("options").children(options);
            list.widget_mut().options = Some(values.len());
            list.widget_mut().named_by.push(select.id());
            list
        })
    }
}

impl<T: Clone + PartialEq + 'static> Widget for Select<T> {
    fn name(&self) -> &'static str {
        "select"
    }

    fn emits(&self, event: EventType) -> bool {
        event.is::<Changed<T>>()
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        let now = cx.ui().now();
        match event {
            Event::Mounted => cx.set_state(State::Validated, true),
            Event::Click if self.open_menu.is_open() => self.open_menu.close(cx),
            Event::Click | Event::Action(Action::Expand) => self.open(cx, MenuStart::Natural),
            Event::Key(press) if press.modifiers.without(Modifiers::ALT) == Modifiers::NONE => {
                match press.key {
                    Key::Down | Key::Up => self.open(cx, MenuStart::Natural),
                    Key::Home => self.open(cx, MenuStart::First),
                    Key::End => self.open(cx, MenuStart::Last),
                    _ => {}
                }
            }
            Event::Text(typed) if typed != " " || self.search.is_typing(now) => {
                let text = |index: usize| match self.disabled.contains(&self.values[index]) {
                    true => "",
                    false => &self.texts[index],
                };
                let chosen = self.chosen();
                if let Some(index) = self.search.find(typed, now, self.values.len(), text, chosen) {
                    self.choose(cx, self.values[index].clone());
                }
                cx.handled();
            }
            _ => self.open_menu.event(cx, event),
        }
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::ComboBox);
        cx.value(self.text());
        cx.item_count(self.values.len());
        self.chosen().into_iter().for_each(|index| cx.item_index(index));
        cx.has_popup(Role::ListBox);
        cx.expanded(self.open_menu.is_open());
    }
}

impl<T: Clone + PartialEq + 'static> Control for Select<T> {
    type Value = T;

    fn set_value(&mut self, cx: &mut Cx<'_>, value: T) {
        if self.value.as_ref() != Some(&value) {
            self.value = Some(value);
            self.show(cx);
            let (chosen, ui) = (self.chosen(), cx.ui());
            let options = self.open_menu.menu().map_or(Vec::new(), |list| ui.children(list));
            for (index, option) in options.into_iter().enumerate() {
                ui.set_state(option, State::Selected, chosen == Some(index));
            }
        }
    }
}
