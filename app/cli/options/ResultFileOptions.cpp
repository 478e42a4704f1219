#include "cli/options/ResultFileOptions.h"

#include "lockscope/base/Files.h"
#include "lockscope/base/text/Escaping.h"

#include <QDir>
#include <QTemporaryFile>

namespace lockscope::cli {

namespace {

using report::ResultFormat;

/// The same for every way of naming a file, whether or not it exists yet.
QString trueNameOf(const QString& path)
{
    const QFileInfo file(path);
    return file.exists() ? file.canonicalFilePath() : file.dir().canonicalPath() + u'/' + file.fileName();
}

QString rescue(const report::RunOrSweep& outcome)
{
    QTemporaryFile file(QDir::temp().filePath("lockscope-result-XXXXXX.json"));
    if (!file.open() || !report::saveOutcome(outcome, ResultFormat::Json, file.fileName()))
        return Tr::tr("The result could not be kept in a temporary file either.");
    file.setAutoRemove(false);
    return Tr::tr("The full result is kept in %1.").arg(file.fileName());
}

} // namespace

ResultFileOptions::ResultFileOptions(CLI::App& parser)
    : m_files{{{"--out", ResultFormat::Json,
                Tr::tr("Save the full result as JSON, for merge, compare, report and the window")},
               {"--html", ResultFormat::Html, Tr::tr("Save a report with the plots, as one HTML file")},
               {"--csv", ResultFormat::Csv, Tr::tr("Save the timeline, or a sweep's steps, as CSV")},
               {"--junit", ResultFormat::JUnit, Tr::tr("Save the checks as JUnit XML")}}}
{
    for (auto& file : m_files)
        app::addText(parser, file.option, file.path, file.help)->type_name("FILE");
}

Result<> ResultFileOptions::check(const QStringList& inputs) const
{
    auto taken = inputs;
    for (const auto& file : m_files) {
        if (!file.path)
            continue;
        const auto& path = *file.path;
        if (auto usable = checkOutput(file.option, path, taken); !usable)
            return usable;
        taken << path;
    }
    return {};
}

Result<> ResultFileOptions::save(const report::RunOrSweep& outcome) const
{
    QStringList troubles;
    bool isKept = false;
    for (const auto& file : m_files) {
        if (!file.path)
            continue;
        if (const auto saved = report::saveOutcome(outcome, file.format, *file.path); !saved)
            troubles << saved.error().message;
        else if (file.format == ResultFormat::Json)
            isKept = true;
    }
    if (troubles.isEmpty())
        return {};
    if (!isKept)
        troubles << rescue(outcome);
    return fail(ErrorCode::Storage, troubles.join(u'\n'));
}

Result<> checkOutput(const QString& option, const QString& path, const QStringList& others)
{
    if (path.isEmpty())
        return fail(ErrorCode::InvalidInput, Tr::tr("%1 needs the name of a file.").arg(option));
    return checkReplaceable(path).and_then([&]() -> Result<> {
        if (std::ranges::find(others, trueNameOf(path), trueNameOf) == others.end())
            return {};
        return fail(ErrorCode::InvalidInput,
                    Tr::tr("%1 would overwrite “%2”, which this command reads or writes already.")
                        .arg(option, escaped(path.toUtf8())));
    });
}

QStringList toStringList(const std::vector<std::string>& arguments)
{
    QStringList list;
    std::ranges::transform(arguments, std::back_inserter(list), &QString::fromStdString);
    return list;
}

} // namespace lockscope::cli
