#pragma once

#include "lockscope/report/ReportTable.h"
#include "lockscope/report/Summary.h"
#include "lockscope/report/formats/Markup.h"

/// The parts of which every HTML report is built.
namespace lockscope::report::html {

enum class StatusTone { Neutral, Good, Bad };

struct PageHeading {
    /// What sort of report it is.
    QString kind;
    QString title;
    /// One word, or nothing.
    QString verdict;
    StatusTone tone = StatusTone::Neutral;
    QString summary;
    /// What the figures hold for.
    QStringList conditions;
};

[[nodiscard]] Markup section(const QString& title, const Markup& content);
[[nodiscard]] Markup table(const ReportTable& figures);
[[nodiscard]] Markup list(const QList<Figure>& figures);
[[nodiscard]] Markup tile(const Figure& figure, StatusTone tone = StatusTone::Neutral);
[[nodiscard]] Markup badge(const QString& word, StatusTone tone);
/// Shows `title`, and `content` after a click.
[[nodiscard]] Markup folded(const Markup& title, const Markup& content, bool isOpen = false);

/// A whole file, which has no script and loads nothing.
[[nodiscard]] QByteArray page(const PageHeading& heading, const Markup& body);

} // namespace lockscope::report::html
