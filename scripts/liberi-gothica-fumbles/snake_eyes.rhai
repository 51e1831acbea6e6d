fn check(attempt) {
    let check = base::check(attempt);
    if check.all_ones { check.failed("snake eyes") } else { check }
}
