// In a crowd, Stealth and Notice are totals, which cannot fail. Here each is a check that only a
// fumble can spoil. A sneak's is the worse, so that even a watcher who fumbles too sees them.

fn stealth_total(attempt) {
    total_or(attempt, -2000)
}

fn notice_total(attempt) {
    total_or(attempt, -1000)
}

private fn total_or(attempt, fumbled) {
    let check = attempt.against(0);
    if check.overruled && !check.success { fumbled } else { check.total }
}
