const TEN = 10;
const LIST = [2, 1];

fn doubled(x) { x * 2 + TEN - global::TEN }
fn apply(f, x) { f.call(x) }
fn reaching(x) { Fn("twi" + "ce").call(x) }
fn rolled() { LIST.map(|x| if x == 1 { roll("d2") } else { x }) }
fn halved(x) { div_down(x, 2) }
