use std::sync::mpsc::channel;

use super::*;

#[test]
fn blocking_work_runs_elsewhere_and_only_a_live_task_gets_its_result() {
    let (mut app, results) = start(|ui| (ui.signal(Vec::new()), panel()));
    let (ui_thread, (release, released)) = (std::thread::current().id(), channel());
    app.edit(|ui| {
        let keep = move |ui: &mut Ui, result| results.write(ui).push(result);
        let cancelled = ui.spawn_blocking(|| false, keep);
        ui.cancel_task(cancelled);
        ui.spawn_blocking(|| panic!("on purpose"), keep);
        ui.spawn_blocking(
            move || released.recv().is_ok() && std::thread::current().id() != ui_thread,
            keep,
        );
    });
    assert!(results.read(app.ui()).is_empty());
    let busy = app.ui().census().lifetimes;
    release.send(()).unwrap();
    for _ in 0..6000 {
        app.wait(Duration::from_millis(1));
        if !results.read(app.ui()).is_empty() && app.ui().census().lifetimes < busy {
            break;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    assert_eq!(results.get(app.ui()), [true]);
}
