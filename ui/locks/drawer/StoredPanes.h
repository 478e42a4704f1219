#pragma once

#include "ui/locks/drawer/StorePane.h"

namespace lockscope::ui {

/// The stored events. It also searches while it is hidden, so that the list can tell of a lock that has gone.
class HistoryPane : public StorePane<inspect::ObservedEvent> {
    Q_OBJECT

public:
    explicit HistoryPane(Session& session);

    /// Nothing is searched while the whole page is out of sight.
    void setPageShown(bool isShown);

Q_SIGNALS:
    void searched(const std::optional<lockscope::inspect::ObservedEvent>& latest);

protected:
    [[nodiscard]] bool isWanted() const override { return isVisible() || (m_isPageShown && !search().isEmpty()); }
    void rowsChanged() override;

private:
    bool m_isPageShown = false;
};

/// The attempts to force-release, with what the selected one found in the key.
class AuditPane : public StorePane<inspect::AuditEntry> {
    Q_OBJECT

public:
    explicit AuditPane(Session& session);

protected:
    void rowsChanged() override;

private:
    void showEntry();

    QPlainTextEdit* m_entry;
};

} // namespace lockscope::ui
