#pragma once

#include "ui/widgets/Badge.h"

#include <QAbstractButton>

namespace lockscope::ui {

/// A checkable count over its name. It has the mark's colour only while there is something to count.
class CountTile : public QAbstractButton {
    Q_OBJECT

public:
    explicit CountTile(const Mark& mark);

    /// Empty if it is not known.
    void setCount(std::optional<qint64> count);
    [[nodiscard]] std::optional<qint64> count() const { return m_count; }

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] QString figure() const;

    Mark m_mark;
    std::optional<qint64> m_count;
};

} // namespace lockscope::ui
