//! Plays animated images, for as long as something paints them.
//!
//! Only what is in view is painted. So each turn asks the widgets that painted the last frame to
//! paint again, and a player that none of them has answered by its next turn rests. A widget that
//! comes back into view still owes that painting, which starts the player again.

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};

use super::reel::Reel;
use super::state::within;
use super::{Cx, Poster, Ui};
use crate::display::Image;
use crate::tree::WidgetId;

/// Plays an animated [`Image`] in a widget. Widgets that show the same image keep in step, and
/// share the work.
///
/// It rests, with no timer and no frames, while the widget is not painted and while the user asks
/// for less motion.
pub struct Playback {
    player: Shared,
    widget: WidgetId,
}

type Shared = Rc<RefCell<Player>>;

struct Player {
    reel: Reel,
    /// The widgets that have painted since the last turn.
    viewers: FxHashSet<WidgetId>,
    phase: Phase,
    poster: Poster,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    /// Nothing shows it, so a painting must start it.
    Resting,
    /// It has been painted, and has posted a job that starts it.
    Starting,
    /// It has a timer.
    Playing,
    /// It is shown, but there is no memory for it or the user asks for less motion.
    Waiting,
    Ended,
}

#[derive(Default)]
pub(super) struct Players {
    /// The keys are the ids of the images' pixels.
    all: FxHashMap<u64, Weak<RefCell<Player>>>,
    /// Those whose reels are loaded, which count against [`Playback::MAX_BYTES`], oldest first.
    loaded: Vec<Weak<RefCell<Player>>>,
    waiting: Vec<Weak<RefCell<Player>>>,
}

impl Playback {
    /// The most memory that the decoders and frames of all of an app's animations take. One that does
    /// not fit stands still until another leaves the view.
    pub const MAX_BYTES: usize = 256 << 20;

    /// Makes the widget of `cx` a viewer of `image`. A still image gives `None`.
    pub fn new(cx: &mut Cx<'_>, image: &Image) -> Option<Self> {
        let (ui, reel) = (&mut *cx.ui, Reel::new(image)?);
        let known = ui.look.players.all.get(&reel.id()).and_then(Weak::upgrade);
        let player = known.unwrap_or_else(|| {
            // The player may outlive this widget, and so must not keep its handler's signals.
            let place = ui.state.owners.detached(ui.state.owners.context());
            let (id, poster) = (reel.id(), within(ui, place, |ui| ui.poster()));
            let player =
                Player { reel, viewers: FxHashSet::default(), phase: Phase::Resting, poster };
            let (player, all) = (Rc::new(RefCell::new(player)), &mut ui.look.players.all);
            // Pruning only when the map is full keeps the cost of an insertion constant on average.
            if all.len() == all.capacity() {
                all.retain(|_, player| player.strong_count() > 0);
                all.reserve(all.len());
            }
            all.insert(id, Rc::downgrade(&player));
            player
        });
        Some(Self { player, widget: cx.id })
    }

    /// The frame to draw. Call it in [`Widget::paint`](crate::Widget::paint), which then runs again
    /// when the next is due.
    pub fn frame(&self) -> Image {
        let player = &mut *self.player.borrow_mut();
        player.viewers.insert(self.widget);
        if player.phase == Phase::Resting {
            player.phase = Phase::Starting;
            let id = player.reel.id();
            player.poster.post(move |ui| {
                if let Some(player) = ui.look.players.all.get(&id).and_then(Weak::upgrade) {
                    start(ui, &player);
                }
            });
        }
        player.reel.shown().clone()
    }
}

impl Drop for Playback {
    fn drop(&mut self) {
        self.player.borrow_mut().viewers.remove(&self.widget);
    }
}

fn start(ui: &mut Ui, shared: &Shared) {
    let player = &mut *shared.borrow_mut();
    // The job may be that of an earlier player of the same image.
    if player.phase != Phase::Starting {
        return;
    }
    player.phase = Phase::Playing;
    if ui.reduced_motion() || !player.reel.is_loaded() && !make_room(ui, player.reel.bytes()) {
        return wait(ui, shared, player);
    }
    if !player.reel.is_loaded() {
        ui.look.players.loaded.push(Rc::downgrade(shared));
    }
    match player.reel.load() {
        Some(delay) => set_timer(ui, shared, ui.now() + delay),
        None => player.phase = Phase::Ended,
    }
}

fn set_timer(ui: &mut Ui, shared: &Shared, due: Duration) {
    let player = Rc::downgrade(shared);
    ui.after(due - ui.now(), move |ui| {
        let is_playing = player.upgrade().is_some_and(|player| turn(ui, &player, due));
        if !is_playing && !ui.reduced_motion() {
            wake_waiting(ui);
        }
    });
}

/// Shows the frame that was `due`, and says whether the player goes on.
fn turn(ui: &mut Ui, shared: &Shared, due: Duration) -> bool {
    let player = &mut *shared.borrow_mut();
    if player.viewers.is_empty() {
        player.phase = Phase::Resting;
    } else if ui.reduced_motion() {
        wait(ui, shared, player);
    } else {
        repaint(ui, player);
        match player.reel.advance() {
            // A late turn shortens the next frame, so that delays do not add up, but skips none.
            Some(delay) if due + delay > ui.now() => set_timer(ui, shared, due + delay),
            Some(delay) => set_timer(ui, shared, ui.now() + delay),
            None => player.phase = Phase::Ended,
        }
    }
    player.phase == Phase::Playing
}

fn repaint(ui: &mut Ui, player: &mut Player) {
    for id in player.viewers.drain() {
        if ui.tree.contains(id) {
            ui.tree.mark_paint(id);
        }
    }
}

fn wait(ui: &mut Ui, shared: &Shared, player: &mut Player) {
    player.phase = Phase::Waiting;
    let waiting = &mut ui.look.players.waiting;
    if waiting.len() == waiting.capacity() {
        waiting.retain(|player| player.strong_count() > 0);
        waiting.reserve(waiting.len());
    }
    waiting.push(Rc::downgrade(shared));
}

/// Has the waiting players painted again, which starts those that are still in view and can play.
pub(super) fn wake_waiting(ui: &mut Ui) {
    for player in std::mem::take(&mut ui.look.players.waiting).iter().filter_map(Weak::upgrade) {
        let player = &mut *player.borrow_mut();
        player.phase = Phase::Resting;
        repaint(ui, player);
    }
}

/// Unloads resting players until `needed` more bytes fit, and says whether they then do.
fn make_room(ui: &mut Ui, needed: usize) -> bool {
    let loaded = &mut ui.look.players.loaded;
    let all = Vec::from_iter(loaded.drain(..).filter_map(|player| player.upgrade()));
    let bytes = |player: &Shared| player.borrow().reel.bytes();
    let mut total = needed + all.iter().map(bytes).sum::<usize>();
    for shared in &all {
        let Player { reel, phase, .. } = &mut *shared.borrow_mut();
        if *phase == Phase::Resting && total > Playback::MAX_BYTES {
            reel.unload();
        }
        if reel.is_loaded() {
            loaded.push(Rc::downgrade(shared));
        } else {
            total -= reel.bytes();
        }
    }
    total <= Playback::MAX_BYTES
}
