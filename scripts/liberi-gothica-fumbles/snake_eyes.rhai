fn check(test) {
    let check = base::check(test);
    if check.all_ones { check.failed("snake eyes") } else { check }
}
