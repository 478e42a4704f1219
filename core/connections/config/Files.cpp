#include "lockscope/connections/config/Files.h"

#include "lockscope/base/Files.h"
#include "lockscope/base/text/Escaping.h"

#include <QRegularExpression>
#include <QTextStream>

namespace lockscope::connections::config {

namespace {

Result<QList<Settings>> readDocuments(const QString& path, const QString& format)
{
    constexpr qint64 largestConfig = qint64{1} << 20;
    const auto suffix = format.isEmpty() ? '.' + QFileInfo(path).suffix().toLower() : format;
    if (QStringList{".xml", ".toml", ".groovy"}.contains(suffix))
        return fail(ErrorCode::InvalidInput, Tr::tr("This format is not supported. Give the server with --url."));
    const auto bytes = readFile(path, largestConfig);
    if (!bytes)
        return fail(bytes.error());

    // Comments are often in a legacy encoding, so only a value that is needed is refused for not being UTF-8.
    auto text = QTextStream(*bytes).readAll().replace("\r\n", "\n").replace('\r', '\n');
    if (suffix == ".properties")
        return parseProperties(text);
    return format.isEmpty() && isDotenv(path) ? parseDotenv(text) : parseYaml(std::move(text));
}

} // namespace

Files::Files(const QString& path)
    : m_named(QDir::cleanPath(QFileInfo(path).absoluteFilePath()))
    , m_stem(QFileInfo(path).completeBaseName())
    , m_classPath(folder())
{
    const QString main = "application";
    if (m_stem.section('-', 0, 0) != main)
        return;
    const auto above = folder().dirName() == "config" ? QFileInfo(folder().path()).dir() : folder();
    const auto hasMainFile = [&](const QDir& place) {
        return !existing(place.filePath(main), {".yml", ".yaml", ".properties"}).isEmpty();
    };
    if (hasMainFile(folder()) || hasMainFile(above)) {
        m_impliedProfile = m_stem.section('-', 1);
        m_stem = main;
        m_classPath = above;
    }
}

QDir Files::workingFolder() const
{
    const QString resources = "/src/main/resources";
    const auto path = m_classPath.path();
    return path.endsWith(resources) ? QDir(path.chopped(resources.size() - 1)) : m_classPath;
}

QString Files::locate(const QString& location, const QDir& relativeTo) const
{
    static const QRegularExpression prefix(R"(\A(?:(classpath)\*?:/*|file:(?://)?))");
    const auto match = prefix.match(location);
    const auto name = location.sliced(match.capturedLength());
    auto start = relativeTo;
    if (match.hasMatch())
        start = match.hasCaptured(1) ? m_classPath : workingFolder();
    // A `config` folder may also be the working folder, or on the class path itself.
    const bool isBeside = match.hasMatch() && !start.exists(name) && folder().exists(name);
    return QDir::cleanPath((isBeside ? folder() : start).filePath(name));
}

QStringList Files::existing(const QString& base, const QStringList& suffixes) const
{
    QStringList paths;
    for (const auto& suffix : suffixes) {
        if (QFileInfo(base + suffix).isFile())
            paths << base + suffix;
    }
    if (base == folder().filePath(QFileInfo(m_named).completeBaseName()) && !paths.contains(m_named))
        paths << m_named;
    return paths;
}

QStringList Files::profilesBeside(const QString& base, const QStringList& suffixes) const
{
    const auto prefix = QFileInfo(base).fileName() + '-';
    QStringList profiles;
    for (const auto& other : QFileInfo(base).dir().entryInfoList(QDir::Files)) {
        if (other.fileName().startsWith(prefix) && suffixes.contains('.' + other.suffix()))
            profiles << other.completeBaseName().mid(prefix.size());
    }
    profiles.removeAll(QString());
    return profiles;
}

QString Files::nameOf(const QString& path) const
{
    const auto relative = folder().relativeFilePath(path);
    return relative.size() < path.size() ? relative : path;
}

Result<QList<Settings>> Files::read(const QString& path, const QString& format)
{
    constexpr int mostFiles = 100;
    const QString key = path + '\n' + format;
    if (m_documents.contains(key))
        return m_documents.value(key);
    if (m_documents.size() == mostFiles)
        return fail(ErrorCode::InvalidInput, Tr::tr("It leads to more than %1 files.").arg(mostFiles));

    auto documents = readDocuments(path, format);
    if (path != m_named) {
        if (!documents) {
            return fail(ErrorCode::InvalidInput,
                        Tr::tr("In “%1”: %2").arg(escaped(nameOf(path).toUtf8()), documents.error().message));
        }
        for (auto& document : *documents)
            document.setFile(nameOf(path));
    }
    if (documents)
        m_documents.insert(key, *documents);
    return documents;
}

Result<Settings> Files::readMerged(const QString& path)
{
    return read(path).map([](const QList<Settings>& documents) {
        Settings merged;
        for (const auto& document : documents)
            merged.overlay(document);
        return merged;
    });
}

bool isDotenv(const QString& path)
{
    const QFileInfo file(path);
    return file.suffix().toLower() == "env"
        || (file.fileName().startsWith(".env") && !QStringList{"yml", "yaml", "properties"}.contains(file.suffix()));
}

QString missingFile(const QString& location)
{
    static const QRegularExpression name(R"(\A([a-z*]+:)?[\w ./,\[\]-]{1,300}\z)");
    return name.match(location).hasMatch() ? Tr::tr("“%1” was not found.").arg(location)
                                           : Tr::tr("The file that it names was not found.");
}

} // namespace lockscope::connections::config
