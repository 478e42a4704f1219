#pragma once

#include "ui/locks/list/LockQuery.h"
#include "ui/widgets/Badge.h"

#include <QWidget>

class QActionGroup;
class QButtonGroup;

namespace lockscope::ui {

class CountTile;

/// A tile for each verdict, which counts its locks and shows only those when it is chosen. Where the room is short,
/// those that have had nothing to count are left to the menu.
class CountBar : public QWidget {
    Q_OBJECT

public:
    CountBar();

    [[nodiscard]] LockFilter filter() const;
    void showAll();
    void showStranded();
    /// With null, the counts are not known.
    void showCounts(const LockListing* listing);
    /// The same choice, for a menu.
    [[nodiscard]] QList<QAction*> choices() const;

Q_SIGNALS:
    void changed();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct FilterTile {
        CountTile* button;
        LockFilter filter;
        /// It stays in view then, so that the row does not jump as locks come and go.
        bool hasCounted = false;
    };

    void showTilesThatFit();
    void addTile(const QString& name, const LockFilter& filter, const Mark& mark, const QString& help = {});

    QList<FilterTile> m_tiles;
    QButtonGroup* m_buttons;
    QActionGroup* m_choices;
};

} // namespace lockscope::ui
