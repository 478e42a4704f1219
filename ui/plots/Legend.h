#pragma once

#include <QPen>
#include <QWidget>

namespace lockscope::ui {

/// What stands above a plot.
struct Readout {
    struct Entry {
        QString name;
        /// Empty for an entry that only explains a mark.
        QString value;
        /// The value in the run that this one is compared with.
        QString baseline;
        /// Its sample: a line, or else a swatch.
        QPen line = Qt::NoPen;
        QBrush swatch;
    };

    QString title;
    /// What is pointed at.
    QString note;
    QList<Entry> entries;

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
