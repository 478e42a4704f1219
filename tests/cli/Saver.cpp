#include "Saver.h"

#include "support/Scratch.h"
#include "support/StoredLocks.h"

#include <QJsonDocument>

namespace lockscope::testing {

void Saver::addRows()
{
    QTest::addColumn<QString>("kind");
    for (const auto* kind : {"connections", "nickname", "rules", "audit", "history", "report"})
        QTest::newRow(kind) << kind;
}

Saver::Saver(const QString& parentFolder)
    : m_folder(parentFolder + "/saved")
{
    QFETCH(const QString, kind);
    m_kind = kind;
    if (saveAtOnce(2) > 0)
        qFatal("Nothing can be saved in %s", qPrintable(m_folder.path()));
}

int Saver::save(const QStringList& starter)
{
    const auto entry = newEntry();
    const int status = start(starter, commandToSave(entry))->finish().status;
    // A release that was made must be in the log, whatever became of the program.
    if (status == 0 || (m_kind == "audit" && m_server.call("EXISTS", entry.toUtf8()).integer == 0))
        m_saved << entry;
    return status;
}

int Saver::saveAtOnce(int copies)
{
    std::map<QString, std::unique_ptr<CliProcess>> running;
    while (std::ssize(running) < copies) {
        const auto entry = newEntry();
        running[entry] = start({}, commandToSave(entry));
    }
    int failures = 0;
    for (const auto& [entry, process] : running) {
        if (const auto result = process->finish(); result.status == 0) {
            m_saved << entry;
        } else {
            qWarning("%s", qPrintable(result.err));
            ++failures;
        }
    }
    return failures;
}

QString Saver::loss()
{
    const auto shown = start({}, commandToShow())->finish();
    if (shown.status != 0)
        return "unreadable: " + shown.err;
    const auto isShown = [&](const QString& entry) { return shown.out.contains(entry); };
    // One result takes the place of another, so any that is whole will do.
    if (m_kind == "report")
        return std::ranges::any_of(m_tried, isShown) ? QString() : "no result";
    const auto missing = std::ranges::find_if_not(m_saved, isShown);
    return missing == m_saved.end() ? QString() : *missing;
}

qint64 Saver::fileSize() const
{
    return QDir(m_folder.filePath("lockscope")).entryInfoList(QDir::Files, QDir::Size).constFirst().size();
}

QStringList Saver::commandToSave(const QString& entry)
{
    const auto url = m_server.server().urlWithPassword();
    if (m_kind == "connections")
        return {"connections", "add", entry, "--url", m_server.server().urlWithoutPassword()};
    if (m_kind == "nickname")
        return {"nickname", entry, "billing"};
    if (m_kind == "rules")
        return {"rules", "add", entry};
    if (m_kind == "report") {
        auto result = QJsonDocument::fromJson(fileContents(QFINDTESTDATA("../load/results/version-3.json"))).object();
        result["server"] = entry;
        QDir(m_folder.path()).mkpath("lockscope");
        return {"report", putFile(m_scratch.filePath(entry), QJsonDocument(result).toJson()), "--out",
                m_folder.filePath("lockscope/result.json")};
    }
    storeLock(m_server, entry.toUtf8());
    if (m_kind == "audit")
        return {"release", entry, "--owner", QString::fromLatin1(ada), "--reason", "stuck", "--yes", "--url", url};
    return {"watch", "--match", entry, "--for", "300ms", "--url", url};
}

QStringList Saver::commandToShow() const
{
    if (m_kind == "report")
        return {"report", m_folder.filePath("lockscope/result.json"), "--json"};
    if (m_kind == "audit" || m_kind == "history")
        return {m_kind, "--limit", "100000"};
    return {m_kind};
}

std::unique_ptr<CliProcess> Saver::start(const QStringList& starter, const QStringList& command) const
{
    const QStringList atHome{"env", "XDG_CONFIG_HOME=" + m_folder.path(), "XDG_DATA_HOME=" + m_folder.path(),
                             "TMPDIR=" + m_scratch.path()};
    return CliProcess::under(atHome + starter, command);
}

QString Saver::newEntry()
{
    return m_tried.emplace_back(QString("entry-%1-of-many").arg(m_tried.size()));
}

} // namespace lockscope::testing
