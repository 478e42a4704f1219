#pragma once

#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/history/HistoryStore.h"
#include "ui/locks/drawer/HistoryFilter.h"
#include "ui/locks/drawer/Pane.h"
#include "ui/session/Session.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/RowsModel.h"
#include "ui/widgets/TableView.h"

#include <QCheckBox>
#include <QTimer>

namespace lockscope::ui {

/// The latest entries of a file on disk that match the search, and older ones on request. Other programs write to
/// the file too, so it is read again every few seconds.
template <typename Row>
class StorePane : public Pane {
public:
    struct StoreSpec {
        QString name;
        QString title;
        QString whenEmpty;
        typename RecordModel<Row>::Format format;
        /// It is called on another thread.
        Result<QList<Row>> (*read)(const inspect::StoreQuery&, const QString& historyFile);
        bool startsWithAllServers = false;
        /// It narrows the query, and stands above the table.
        HistoryFilter* filter = nullptr;
    };

    StorePane(Session& session, StoreSpec spec)
        : Pane(session)
        , m_spec(std::move(spec))
        , m_model(new RecordModel<Row>(m_spec.format, this))
        , m_allServers(new QCheckBox(Tr::tr("All servers")))
        , m_older(makeTextButton("link"))
    {
        m_allServers->setObjectName(m_spec.name + "OfAllServers");
        m_allServers->setChecked(m_spec.startsWithAllServers);
        m_older->setObjectName(m_spec.name + "Older");
        m_older->setText(Tr::tr("Show older"));
        m_older->hide();
        QWidgetList controls{m_older, m_allServers};
        if (m_spec.filter) {
            controls.insert(1, m_spec.filter);
            connect(m_spec.filter, &HistoryFilter::changed, this, &StorePane::refresh);
        }
        layOut(m_spec.name, m_spec.title, *m_model, controls);

        m_nextReading.setSingleShot(true);
        m_nextReading.callOnTimeout(this, &StorePane::read);
        connect(m_allServers, &QCheckBox::toggled, this, &StorePane::refresh);
        connect(&session, &Session::serverChanged, this, &StorePane::refresh);
        // Presentation mode hides other servers' entries.
        theme::keepScaled(this, [this] {
            m_allServers->setHidden(theme::isPresenting());
            m_model->setRows({});
            m_nextReading.start(0ms);
        });
        connect(m_older, &QToolButton::clicked, this, [this] {
            m_limit += pageLength;
            read();
        });
        connect(&table(), &TableView::activated, this, [this](const QModelIndex& index) {
            const auto row = m_model->rowAt(index.row());
            if (!row.name.isEmpty() && this->session().isViewing(row.server))
                Q_EMIT lockRequested(row.name);
        });
    }

    void refresh() override
    {
        m_limit = pageLength;
        read();
    }

    /// All that match, and not only the pages that have been read.
    [[nodiscard]] Exportable exportable() const override
    {
        return {m_spec.name, [readAll = reading(std::numeric_limits<int>::max() - 1)](auto format) {
                    return readAll().map([format](const QList<Row>& rows) { return inspect::exported(rows, format); });
                }};
    }

protected:
    [[nodiscard]] const RecordModel<Row>& model() const { return *m_model; }
    [[nodiscard]] virtual bool isWanted() const { return isVisible(); }
    virtual void rowsChanged() = 0;

private:
    static constexpr int pageLength = 500;

    /// The work for another thread.
    [[nodiscard]] std::function<Result<QList<Row>>()> reading(int limit) const
    {
        const auto server = session().shownServer();
        const bool wantsAll = !theme::isPresenting() && (server.isEmpty() || m_allServers->isChecked());
        const auto label = server.isEmpty() ? QString(unknownValue) : server;
        inspect::StoreQuery query{.search = search(), .server = wantsAll ? QString() : label, .limit = limit};
        if (m_spec.filter)
            m_spec.filter->narrow(query);
        return std::bind_front(m_spec.read, query,
                               wantsAll ? inspect::HistoryStore::defaultPath() : session().historyFile());
    }

    void read()
    {
        if (!isWanted())
            return;
        m_isOutdated = std::exchange(m_isReading, true);
        if (m_isOutdated)
            return;
        session().background().run(this, reading(m_limit), [this, start = now()](const Result<QList<Row>>& rows) {
            m_isReading = false;
            if (m_isOutdated)
                return read();
            showRows(rows);
            m_nextReading.start(std::chrono::floor<Milliseconds>(2s + 10 * (now() - start)));
        });
    }

    void showRows(const Result<QList<Row>>& rows)
    {
        m_model->setRows(rows ? std::vector(rows->begin(), rows->end()) : std::vector<Row>());
        const bool hasOlder = m_model->rowCount() >= m_limit;
        const auto caption = hasOlder ? Tr::tr("The latest %1, newest first.") : Tr::tr("%1 in all, newest first.");
        m_older->setVisible(hasOlder);
        const bool isFiltered = m_spec.filter && m_spec.filter->isSet();
        if (rows)
            explain(rows->isEmpty() ? QString() : caption.arg(formatCount(rows->size())),
                    isFiltered ? Tr::tr("No stored event matches.") : m_spec.whenEmpty);
        else
            explain(rows.error());
        rowsChanged();
    }

    StoreSpec m_spec;
    RecordModel<Row>* m_model;
    QCheckBox* m_allServers;
    QToolButton* m_older;
    int m_limit = pageLength;
    bool m_isReading = false;
    bool m_isOutdated = false;
    QTimer m_nextReading;
};

} // namespace lockscope::ui
