#include "lockscope/base/Escaping.h"
#include "lockscope/report/Export.h"
#include "lockscope/report/ResultJson.h"
#include "lockscope/report/formats/SweepJson.h"

#include <QFile>
#include <QJsonDocument>
#include <QStringDecoder>

namespace lockscope::report {

namespace {

/// A run with full lanes and findings has a few MiB, and a sweep holds up to fifty.
constexpr qint64 largestResultFileInMiB = 256;

Error inFile(const QString& path, const QString& message)
{
    return {ErrorCode::InvalidInput, escaped(path.toUtf8()) + ": " + message};
}

Result<QByteArray> contentsOfResult(const QString& path)
{
    constexpr qint64 most = largestResultFileInMiB << 20;
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        return fail(ErrorCode::InvalidInput,
                    Tr::tr("Cannot read %1: %2.").arg(escaped(path.toUtf8()), file.errorString()));
    }
    // A pipe has no size until it is read.
    if (file.size() <= most) {
        if (auto contents = file.read(most + 1); contents.size() <= most)
            return contents;
    }
    return fail(inFile(path, Tr::tr("A result may be up to %1 MiB.").arg(largestResultFileInMiB)));
}

} // namespace

Result<QJsonObject> openResultFile(const QString& path)
{
    const auto contents = contentsOfResult(path);
    if (!contents)
        return fail(contents.error());
    QStringDecoder decoder(QStringConverter::encodingForData(*contents).value_or(QStringConverter::Utf8));
    const auto text = QString(decoder(*contents)).toUtf8();
    if (decoder.hasError())
        return fail(inFile(path, Tr::tr("This is not UTF-8 text, as a result is.")));
    if (!text.trimmed().startsWith('{'))
        return fail(inFile(path, Tr::tr("This is not a result, which is the JSON file that --out saves.")));

    QJsonParseError error{};
    const auto document = QJsonDocument::fromJson(text, &error);
    if (error.error == QJsonParseError::NoError)
        return document.object();
    const auto line = text.first(std::min<qsizetype>(error.offset, text.size())).count('\n') + 1;
    return fail(
        inFile(path, Tr::tr("This result is cut short or damaged: %1 in line %2.").arg(error.errorString()).arg(line)));
}

Result<Outcome> openOutcome(const QString& path)
{
    return openResultFile(path).and_then([&](const QJsonObject& json) {
        const auto outcome = isSweep(json) ? Result<Outcome>(readSweep(json)) : Result<Outcome>(readResult(json));
        return outcome.map_error([&](const Error& error) { return inFile(path, error.message); });
    });
}

Result<load::RunResult> openResult(const QString& path)
{
    return openOutcome(path).and_then([&](const Outcome& outcome) -> Result<load::RunResult> {
        if (const auto* run = std::get_if<load::RunResult>(&outcome))
            return *run;
        return fail(ErrorCode::InvalidInput, Tr::tr("%1 holds a sweep, not one run.").arg(escaped(path.toUtf8())));
    });
}

} // namespace lockscope::report
