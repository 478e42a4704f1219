#include "lockscope/base/Files.h"
#include "lockscope/base/text/Escaping.h"
#include "lockscope/report/Export.h"
#include "lockscope/report/json/ResultJson.h"
#include "lockscope/report/json/SweepJson.h"

#include <QJsonDocument>

namespace lockscope::report {

namespace {

/// A run with full lanes and findings has a few MiB, and a sweep holds up to fifty.
constexpr qint64 largestResultFile = qint64{256} << 20;

Error inFile(const QString& path, const QString& message)
{
    return {ErrorCode::InvalidInput, escaped(path.toUtf8()) + ": " + message};
}

} // namespace

Result<QJsonObject> openResultFile(const QString& path)
{
    const auto decoded = readFile(path, largestResultFile).and_then(decodedText);
    if (!decoded) {
        return fail(ErrorCode::InvalidInput,
                    Tr::tr("Cannot read %1. %2").arg(escaped(path.toUtf8()), decoded.error().message));
    }
    const auto text = decoded->toUtf8();
    if (!QByteArrayView(text).trimmed().startsWith('{'))
        return fail(inFile(path, Tr::tr("This is not a result, which is the JSON file that --out saves.")));

    QJsonParseError error{};
    const auto document = QJsonDocument::fromJson(text, &error);
    if (error.error == QJsonParseError::NoError)
        return document.object();
    const auto line = text.first(std::min<qsizetype>(error.offset, text.size())).count('\n') + 1;
    return fail(
        inFile(path, Tr::tr("This result is cut short or damaged: %1 in line %2.").arg(error.errorString()).arg(line)));
}

Result<RunOrSweep> openOutcome(const QString& path)
{
    return openResultFile(path).and_then([&](const QJsonObject& json) {
        const auto outcome = isSweep(json) ? Result<RunOrSweep>(readSweep(json)) : Result<RunOrSweep>(readResult(json));
        return outcome.map_error([&](const Error& error) { return inFile(path, error.message); });
    });
}

Result<load::RunResult> openResult(const QString& path)
{
    return openOutcome(path).and_then([&](const RunOrSweep& outcome) -> Result<load::RunResult> {
        if (const auto* run = std::get_if<load::RunResult>(&outcome))
            return *run;
        return fail(ErrorCode::InvalidInput, Tr::tr("%1 holds a sweep, not one run.").arg(escaped(path.toUtf8())));
    });
}

} // namespace lockscope::report
