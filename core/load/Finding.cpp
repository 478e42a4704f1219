#include "lockscope/load/Finding.h"

namespace lockscope::load {

QList<Span> Turn::spans() const
{
    QList<Span> all;
    const auto add = [&](Span::Kind kind, Duration from, Duration to) {
        all.push_back({.kind = kind, .who = who, .from = from, .to = to, .busy = to - from});
    };
    add(Span::Kind::Waiting, asked, gathered.value_or(entered.value_or(ended)));
    if (gathered)
        add(Span::Kind::Gathering, *gathered, entered.value_or(ended));
    if (entered)
        add(shared ? Span::Kind::Reading : Span::Kind::Holding, *entered, ended);
    return all;
}

} // namespace lockscope::load
