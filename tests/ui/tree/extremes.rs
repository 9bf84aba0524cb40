//! What is within a limit works, on a small stack and in bounded memory, and the rest is refused.

use cloisonne::host::{FontSource, Host};

use super::*;

/// As much as Windows gives the main thread.
fn on_a_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(1 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn the_deepest_tree_is_built_drawn_clicked_and_removed_on_a_small_stack() {
    let levels: [fn(AnyView) -> AnyView; 5] = [
        |inner| grid().child(inner).any(),
        |inner| column().child(inner).any(),
        |inner| panel().css("overflow: hidden; opacity: 0.99; z-index: 1").child(inner).any(),
        |inner| panel().css("position: absolute; inset: 0").child(inner).any(),
        |inner| {
            let mut inner = Some(inner);
            panel().child_if(|_| true, move |_| inner.take()).any()
        },
    ];
    for level in levels {
        on_a_small_stack(move || {
            let log = Log::default();
            let top = (0..254).fold(log.button("leaf").any(), |inner, _| level(inner));
            let mut app = Harness::new(|_| top.id("top"));
            let top = app.id("top");
            app.click(app.id("leaf"));
            app.edit(|ui| ui.set_state(top, State::Disabled, true));
            app.edit(|ui| ui.remove(top));
            assert_eq!((log.take().as_str(), errors(&mut app)), ("leaf", vec![]));
        });
    }
}

#[test]
fn long_chains_of_memos_and_scopes_fit_a_small_stack() {
    on_a_small_stack(|| {
        let mut app = Harness::new(|_| panel());
        let (before, ui) = (app.ui().census(), app.host_mut().ui_mut());
        let (top, step) = ui.scope(|ui, scope| (scope, ui.signal(1)));
        let (mut scope, mut sum) = (top, top.enter(ui, |ui| ui.memo(|_| 0)).unwrap());
        for _ in 0..20_000 {
            let link = |ui: &mut Ui, inner| (inner, ui.memo(move |ui| step.get(ui) + sum.get(ui)));
            (scope, sum) = scope.enter(ui, |ui| ui.scope(link)).unwrap();
        }
        step.set(ui, 2);
        assert_eq!(sum.get(ui), 40_000);
        top.end(ui);
        assert_eq!(ui.census(), before);
    });
}

#[test]
fn a_grid_past_its_tracks_is_reported_once_and_one_that_fills_them_is_not() {
    for (css, fits) in [
        ("", 10_000),
        ("grid-auto-flow: column", 10_000),
        ("grid-template-columns: 1fr 1fr", 20_000),
    ] {
        let cell = || panel().size(2, 2);
        let mut host = Host::new(FontSource::BuiltIn, "", |_| {
            grid().id("grid").css(css).children((0..fits).map(|_| cell()))
        });
        let (window, id) = (host.ui().main_window(), host.ui().find("grid").unwrap());
        for expected in [&[][..], &[UiError::TooManyGridTracks], &[]] {
            host.needs_frame(window);
            assert_eq!(host.take_errors(), expected, "{css}");
            host.ui_mut().append(id, cell());
        }
    }
}

#[test]
fn a_window_that_gets_no_frames_keeps_nothing_of_the_rows_that_have_come_and_gone() {
    struct Restless;
    impl Widget for Restless {
        fn name(&self) -> &'static str {
            "restless"
        }

        fn event(&mut self, cx: &mut Cx<'_>, _: &Event) {
            cx.request_frame();
        }
    }
    let (mut app, count) = start(|ui| {
        let count = ui.signal(0);
        (
            count,
            virtual_list(move |ui| 0..count.get(ui), |_, _| View::new(Restless).height(200))
                .anchor_to_bottom(),
        )
    });
    let (window, host) = (app.ui().main_window(), app.host_mut());
    host.resize(window, [0, 0], 1.0);
    for lines in 0..2000 {
        count.set(host.ui_mut(), lines);
        host.needs_frame(window);
    }
    assert!(probe::queued(host.ui(), window) < 200, "{}", probe::queued(host.ui(), window));
    app.resize([800, 600], 1.0);
    assert_eq!(app.describe(*app.find_all(Role::ListItem).last().unwrap()).index, Some(1998));
}
