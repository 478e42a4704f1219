#pragma once

#include "ui/lessons/views/JavaSyntax.h"
#include "ui/lessons/views/ReplayView.h"

namespace lockscope::ui {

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
