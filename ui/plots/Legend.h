#pragma once

#include "lockscope/report/charts/Layout.h"

#include <QWidget>

namespace lockscope::ui {

/// The contents of a legend.
struct Readout {
    QString title;
    /// Describes what is under the pointer.
    QString note;
    QList<report::LegendEntry> entries;

    /// All of it, for screen readers.
    [[nodiscard]] QString text() const;
};

/// Shows a readout: the title at the left and the entries at the right, on lines of their own if they do not fit.
class Legend : public QWidget {
    Q_OBJECT

public:
    Legend();

    void setReadout(Readout readout);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void fitHeight();
    [[nodiscard]] int neededHeight() const;
    [[nodiscard]] int lineHeight() const;

    Readout m_readout;
};

} // namespace lockscope::ui
