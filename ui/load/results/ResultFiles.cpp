#include "ui/load/results/ResultFiles.h"

#include "lockscope/base/Files.h"
#include "lockscope/report/formats/Formats.h"
#include "ui/load/results/ResultView.h"
#include "ui/plots/Plot.h"
#include "ui/session/BackgroundWork.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/MessageBar.h"

#include <QBuffer>
#include <QMenu>
#include <QRegularExpression>

namespace lockscope::ui {

namespace {

/// `flash-sale-run-2`
QString fileNameFor(const ResultRecord& record)
{
    static const QRegularExpression notAWord(R"(\W+)", QRegularExpression::UseUnicodePropertiesOption);
    const auto title = record.run().scenario.name.left(40) + u' ' + QFileInfo(record.title).completeBaseName();
    return title.toLower().split(notAWord, Qt::SkipEmptyParts).join(u'-');
}

} // namespace

ResultFiles::ResultFiles(ResultView& view, BackgroundWork& background, MessageBar& messages)
    : QObject(&view)
    , m_view(view)
    , m_background(background)
    , m_messages(messages)
    , m_menu(new QMenu(tr("&Export Result"), &view))
    , m_open(named("openResult", new QAction(tr("Open &Result…"), this)))
{
    m_open->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_O);
    const FileKind results{tr("Results"), {"json"}};
    addFormat("saveResult", tr("&JSON, to Open Again…"), results, report::ResultFormat::Json)
        ->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_S);
    addFormat("exportHtml", tr("&HTML Report…"), {tr("HTML reports"), {"html"}}, report::ResultFormat::Html);
    addFormat("exportCsv", tr("&CSV…"), {tr("CSV files"), {"csv"}}, report::ResultFormat::Csv);
    addFormat("exportJUnit", tr("J&Unit XML…"), {tr("JUnit reports"), {"xml"}}, report::ResultFormat::JUnit);
    m_comparison = named("exportComparison",
                         m_menu->addAction(tr("C&omparison as HTML…"), this, &ResultFiles::askToSaveComparison));
    m_picture = named("exportPicture", m_menu->addAction(tr("These &Plots as PNG…")));
    m_picture->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_P);
    view.setExportMenu(m_menu);

    connect(m_open, &QAction::triggered, this, [this, results] {
        chooseFileToOpen(&m_view, tr("Open Result"), results, m_folder.path(),
                         [this](const QString& path) { open(path); });
    });
    // Queued, so that the window has turned to the plots, which are drawn only while they are visible.
    connect(m_picture, &QAction::triggered, this, &ResultFiles::askToSavePicture, Qt::QueuedConnection);
    connect(&view, &ResultView::shown, this, &ResultFiles::showActions);
    showActions();
}

void ResultFiles::open(const QString& path)
{
    m_folder = QFileInfo(path).dir();
    m_messages.say(Tone::Accent, tr("Opening %1…").arg(path));
    const auto show = [this, path](const Result<report::RunOrSweep>& outcome) {
        if (!outcome)
            return m_messages.say(Tone::Danger, outcome.error().message);
        m_messages.clear();
        m_view.addSaved(QFileInfo(path).fileName(), *outcome);
        Q_EMIT fileUsed(path);
    };
    m_background.run(this, std::bind_front(report::openOutcome, path), show);
}

QList<QAction*> ResultFiles::menuActions() const
{
    return {m_open, m_menu->menuAction()};
}

QAction* ResultFiles::addFormat(const char* name, const QString& text, const FileKind& kind,
                                report::ResultFormat format)
{
    return named(name, m_menu->addAction(text, this, [this, kind, format] {
        askToSave(
            kind,
            [outcome = m_view.current()->outcome, format](const QString& path) {
                return report::saveOutcome(outcome, format, path);
            },
            m_view.current()->title);
    }));
}

void ResultFiles::askToSave(const FileKind& kind, const std::function<Result<>(const QString&)>& save,
                            const QString& record)
{
    const auto suggestion = m_folder.filePath(fileNameFor(*m_view.current()) + u'.' + kind.suffixes.first());
    chooseFileToSave(&m_view, tr("Export Result"), {kind}, suggestion, [this, save, record](const QString& path) {
        m_folder = QFileInfo(path).dir();
        m_messages.say(Tone::Accent, tr("Exporting to %1…").arg(path));
        m_background.run(this, std::bind_front(save, path), [this, path, record](const Result<>& saved) {
            if (!saved)
                return m_messages.say(Tone::Danger, saved.error().message);
            m_view.markSaved(record);
            m_messages.say(Tone::Good, tr("Exported to %1").arg(path));
            if (path.endsWith(".json", Qt::CaseInsensitive))
                Q_EMIT fileUsed(path);
        });
    });
}

void ResultFiles::askToSaveComparison()
{
    askToSave({tr("HTML reports"), {"html"}},
              [a = m_view.baseline()->run(), b = m_view.current()->run()](const QString& path) {
                  return replaceFile(path, report::htmlOf(report::compare(a, b)));
              });
}

void ResultFiles::askToSavePicture()
{
    if (!m_view.plots())
        return;
    // The picture is of now, since a run goes on while the user chooses a name.
    const auto picture = pictureOf(*m_view.plots(), m_view.current()->summary(), m_view.caption());
    askToSave({tr("Pictures"), {"png"}}, [picture](const QString& path) {
        QBuffer png;
        picture.save(&png, "PNG");
        return replaceFile(path, png.data());
    });
}

void ResultFiles::showActions()
{
    const auto* record = m_view.current();
    for (auto* action : m_menu->actions())
        action->setEnabled(action == m_picture ? m_view.plots() != nullptr : record && record->isFinished());
    m_comparison->setEnabled(m_comparison->isEnabled() && m_view.baseline() != nullptr
                             && m_view.baseline()->isFinished());
}

} // namespace lockscope::ui
