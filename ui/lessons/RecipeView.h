#pragma once

#include "ui/lessons/RecipeView.h"
#include "ui/lessons/Replay.h"

namespace lockscope::ui {

/// A part of a line of Java, for syntax highlighting.
struct JavaToken {
    enum class Kind { Plain, Keyword, Literal, Call, Comment };

    Kind kind = Kind::Plain;
    QString text;

    bool operator==(const JavaToken&) const = default;
};

/// The tokens add up to the whole line. Only the Java of the recipes is supported: no token spans lines.
[[nodiscard]] QList<JavaToken> javaTokensOf(const QString& line);

/// The Java of a recipe, with each client's disc beside the line that it is on.
class RecipeView : public ReplayView {
    Q_OBJECT

public:
    explicit RecipeView(const Replay& replay);

    /// It is known before its run has ended.
    void setVariant(const lessons::Variant& variant);

protected:
    [[nodiscard]] QString describe(const lessons::Recording& recording, Duration time) const override;
    void paint(QPainter& painter, const QRectF& area) const override;

private:
    void paintClients(QPainter& painter, const QRectF& firstLine, double gutter) const;

    QString m_title;
    QList<QList<JavaToken>> m_lines;
    QString m_widestLine;
};

} // namespace lockscope::ui
