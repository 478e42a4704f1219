#pragma once

#include "lockscope/report/Summary.h"
#include "lockscope/report/Table.h"
#include "lockscope/report/formats/Markup.h"

/// The parts of which every HTML report is built.
namespace lockscope::report::html {

enum class Tone { Neutral, Good, Bad };

struct Heading {
    /// What sort of report it is.
    QString kind;
    QString title;
    /// One word, or nothing.
    QString verdict;
    Tone tone = Tone::Neutral;
    QString summary;
    /// What the figures hold for.
    QStringList conditions;
};

[[nodiscard]] Markup section(const QString& title, const Markup& content);
[[nodiscard]] Markup table(const Table& figures);
[[nodiscard]] Markup list(const QList<Figure>& figures);
[[nodiscard]] Markup tile(const Figure& figure, Tone tone = Tone::Neutral);
[[nodiscard]] Markup badge(const QString& word, Tone tone);
/// Shows `title`, and `content` after a click.
[[nodiscard]] Markup folded(const Markup& title, const Markup& content, bool isOpen = false);

/// A whole file, which has no script and loads nothing.
[[nodiscard]] QByteArray page(const Heading& heading, const Markup& body);

} // namespace lockscope::report::html
