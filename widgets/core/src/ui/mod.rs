//! [`Ui`], the facade over all the layers, and what only it can do: state, views, input, popups
//! and windows.

pub(crate) mod attributes;
mod command;
mod cx;
mod departure;
mod dispatch;
mod draft;
mod drag;
pub mod driver;
mod error;
mod frame;
mod generated;
mod handle;
pub mod host;
mod idle;
mod inline;
pub(crate) mod input;
#[cfg(feature = "live-reload")]
mod live_sheet;
mod look;
mod lost_handlers;
mod mount;
mod near_view;
mod playback;
mod popup;
mod query;
mod reel;
mod repair;
mod reparent;
mod scroll;
mod selection;
pub(crate) mod state;
pub mod system;
mod task;
mod timer;
mod validity;
mod view;
mod widget;
mod widgets;
mod window;
mod words;

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use kurbo::Rect;
use slotmap::SecondaryMap;

pub use command::{Command, CommandMenu, EditAction, MenuEntry};
pub use cx::Cx;
pub use departure::MotionEnded;
pub use drag::{Drag, DropTarget, DropZone};
pub use error::UiError;
pub use handle::Handle;
pub use inline::inline_view;
pub use playback::Playback;
pub use popup::Popup;
pub use task::{Poster, Task};
pub use timer::Timer;
pub use validity::Form;
pub use view::{AnyView, View, column, grid, panel, row};
pub use widget::{Control, EventType, Panel, Widget};
pub use window::{PlacementError, WindowMode, WindowOptions, WindowPlacement};

use crate::passes::FrameStats;
use crate::passes::access::Described;
use crate::passes::style::Styles;
use crate::style::{Reach, Uses};
use crate::text::{FontError, Fonts, Locale};
use crate::tree::{Tree, WidgetId, WindowId, WindowKey};

/// The widgets of all of an app's windows, with its signals, timers and styles.
///
/// Handlers get `&mut Ui`. Bindings get `&Ui`, so they can read but not change.
pub struct Ui {
    pub(crate) tree: Tree,
    pub(crate) styles: Styles,
    fonts: Fonts,
    described: Described,
    stats: FrameStats,

    widgets: widgets::Widgets,
    windows: SecondaryMap<WindowKey, window::Window>,
    main_window: WindowId,
    last_active: WindowId,
    state: state::State,
    jobs: dispatch::Jobs,
    mounting: mount::Mounting,
    drafts: draft::Drafts,
    validity: validity::Validity,
    clock: timer::Clock,
    tasks: task::Tasks,
    look: look::Look,
    /// What to scroll into view after layout: a widget, or a rectangle of its content.
    reveals: Vec<(WidgetId, Option<Rect>)>,
    idle: idle::Idle,
    /// The widget that the focus goes into after layout.
    focus_wish: Option<WidgetId>,
    /// The widgets with commands whose keys work beyond them, oldest first. Some may have gone.
    far_commands: Vec<WidgetId>,
    /// `None` only while the `Ui` is being made.
    edit_offer: Option<state::Signal<command::editing::Offer>>,
    near_view: near_view::Watchers,
    /// Makes the widget that a string stands for.
    label: fn(String) -> Box<dyn Widget>,
    /// Returns the text of a widget that `label` made.
    text_of: fn(&dyn Widget) -> Option<&str>,
    /// Opens the context menu of selected text.
    selection_menu: fn(&mut Cx<'_>, kurbo::Point),
    clipboard: Box<dyn host::Clipboard>,
    services: system::seam::Slot,
    tray: system::TrayHandlers,
    navigation: system::history::Navigation,
    /// `None` only while the `Ui` is being made.
    translations: Option<state::Signal<words::Translations>>,
    errors: error::Errors,
}

/// How much a [`Ui`] holds, for finding leaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// Widgets in all windows.
    pub widgets: usize,
    /// Signals and memos.
    pub signals: usize,
    /// Bindings, watches and memos.
    pub bindings: usize,
    /// Timers that have yet to fire.
    pub timers: usize,
    /// All that has an owner: the above, and tasks, scopes and views that are yet to be mounted.
    pub lifetimes: usize,
}

impl Ui {
    fn new(fonts: Fonts, controls: &driver::Controls) -> Self {
        let mut ui = Self {
            tree: Tree::default(),
            styles: Styles::default(),
            fonts,
            described: Described::default(),
            stats: FrameStats::default(),
            widgets: Default::default(),
            windows: SecondaryMap::default(),
            main_window: WindowId(WindowKey::default()),
            last_active: WindowId(WindowKey::default()),
            state: Default::default(),
            jobs: Default::default(),
            mounting: Default::default(),
            drafts: Default::default(),
            validity: Default::default(),
            clock: Default::default(),
            tasks: task::Tasks::new(),
            look: look::Look::new(&controls.rules),
            reveals: Vec::new(),
            idle: Default::default(),
            focus_wish: None,
            far_commands: Vec::new(),
            edit_offer: None,
            near_view: Default::default(),
            label: controls.label,
            text_of: controls.text_of,
            selection_menu: controls.selection_menu,
            clipboard: Box::new(None),
            services: Rc::new(RefCell::new(Rc::new(system::seam::NoServices))),
            tray: Default::default(),
            navigation: Default::default(),
            translations: None,
            errors: Default::default(),
        };
        ui.translations = Some(ui.signal(Default::default()));
        ui.edit_offer = Some(ui.signal(Default::default()));
        ui.validity.revision = Some(ui.signal(()));
        ui.navigation.address = Some(ui.signal(Default::default()));
        look::apply(&mut ui);
        ui
    }

    /// Adds the fonts in a TrueType, OpenType, WOFF or WOFF2 file, and returns the names of their
    /// families.
    pub fn add_font(&mut self, bytes: Vec<u8>) -> Result<Vec<String>, FontError> {
        let families = self.fonts.add(bytes)?;
        self.measure_all_again();
        Ok(families)
    }

    /// The locale that text and numbers follow. With the system's fonts it starts as the user's,
    /// and with the built-in font alone as the default. A binding that calls this follows changes.
    pub fn locale(&self) -> Locale {
        self.follow_language();
        self.fonts.locale()
    }

    /// Changes the locale of all windows.
    pub fn set_locale(&mut self, locale: Locale) {
        if locale != self.locale() {
            self.fonts.set_locale(locale);
            self.language_changed();
            self.measure_all_again();
        }
    }

    fn measure_all_again(&mut self) {
        let all: Vec<_> = self.tree.nodes.keys().map(WidgetId).collect();
        for id in all {
            self.tree.mark_layout(id);
            self.tree.mark_paint(id);
            if self.tree[id].style.uses.get().contains(Uses::GLYPHS) {
                self.tree.mark_style(id, Reach::Itself);
            }
        }
    }

    /// Reads a font file, and adds it as [`Ui::add_font`] does. An error names the file.
    pub fn add_font_file(&mut self, path: impl AsRef<Path>) -> Result<Vec<String>, FontError> {
        let path = path.as_ref();
        let bytes = std::fs::read(path).map_err(|error| FontError::about_file(path, error))?;
        self.add_font(bytes).map_err(|error| error.in_file(path))
    }

    /// The text on the clipboard. In a browser it is what was last copied or pasted in the app.
    pub fn clipboard_text(&mut self) -> Option<String> {
        self.clipboard.text()
    }

    /// Puts text on the clipboard.
    pub fn set_clipboard_text(&mut self, text: &str) {
        self.clipboard.set_text(text);
    }

    /// Has screen readers say a message, such as "Saved", without moving the focus.
    pub fn announce(&mut self, message: impl Into<String>) {
        if let Some(root) = self.root(window::in_front(self)) {
            self.described.announce(&mut self.tree, root, message.into());
        }
    }

    /// Counts what is alive.
    pub fn census(&self) -> Census {
        let (signals, bindings) = self.state.census();
        // The toolkit's own signals are not counted: the options of each window, the translations,
        // the edit actions on offer, the revision of the invalid fields, and the address.
        let own = self.windows.len() + 4;
        Census {
            widgets: self.tree.nodes.len(),
            signals: signals - own,
            bindings,
            timers: self.clock.len(),
            lifetimes: self.state.owners.len() - own,
        }
    }
}
