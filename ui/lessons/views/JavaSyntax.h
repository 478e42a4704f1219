#pragma once

#include <QList>
#include <QString>

namespace lockscope::ui {

/// A stretch of a line of Java that is drawn in one way.
struct JavaToken {
    enum class Kind { Plain, Keyword, Literal, Call, Comment };

    Kind kind = Kind::Plain;
    QString text;

    bool operator==(const JavaToken&) const = default;
};

/// Joined, they are the line again. It knows as much Java as the recipes use: nothing spans lines.
[[nodiscard]] QList<JavaToken> javaTokensOf(const QString& line);

} // namespace lockscope::ui
