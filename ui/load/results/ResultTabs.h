#pragma once

#include "ui/load/results/ResultRecord.h"

#include <QFrame>

#include <functional>

class QLabel;
class QStackedWidget;
class QTabBar;
class QToolButton;

namespace lockscope::ui {

class EmptyState;
class Plot;
class SweepView;
class Viewport;

/// A run's plots, findings and figures, a tab for each, over the checker's verdict. Only the open tab is kept up.
class ResultTabs : public QFrame {
    Q_OBJECT

public:
    ResultTabs();

    /// Both must stay until the next call. Another record than the last starts with no zoom.
    void setRecords(const ResultRecord& record, const ResultRecord* baseline);

    /// What there is to save as a picture on the open tab, or null.
    [[nodiscard]] QWidget* plots() const;
    [[nodiscard]] QList<QAction*> menuActions() const;

Q_SIGNALS:
    void stepChosen(size_t step);
    /// plots() may be another.
    void shown();

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Tab {
        QString id;
        QWidget* page;
        /// Fills the page, or says why there is nothing to fill it with.
        std::function<QString()> fill;
    };

    void addChartTabs();
    void addDetailTabs();
    void addTab(const QString& title, Tab tab);
    void addZoomActions();
    void showOpenTab();
    void fillOpenTab();
    void showZoom();
    void switchTab(int step);
    [[nodiscard]] int indexOf(const QString& id) const;
    [[nodiscard]] QList<Plot*> visiblePlots() const;

    const ResultRecord* m_record = nullptr;
    const ResultRecord* m_baseline = nullptr;
    std::shared_ptr<Viewport> m_time;
    std::vector<Tab> m_tabs;
    QTabBar* m_bar;
    QStackedWidget* m_pages;
    EmptyState* m_empty;
    SweepView* m_sweep;
    QLabel* m_verdict;
    QToolButton* m_resetButton;
    QList<QAction*> m_actions;
};

} // namespace lockscope::ui
