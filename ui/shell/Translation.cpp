#include "ui/shell/Translation.h"

#include "lockscope/base/text/Language.h"
#include "ui/shell/WindowSettings.h"

#include <QLibraryInfo>
#include <QLocale>

namespace lockscope::ui {

namespace {

class Catalogue : public QTranslator {
public:
    QString translate(const char* context, const char* source, const char* disambiguation, int count) const override
    {
        return InEnglish::isInForce() ? QString() : QTranslator::translate(context, source, disambiguation, count);
    }
};

} // namespace

Language savedLanguage(const WindowSettings& settings)
{
    return valueNamed(settings.value("language").toString(), languageNames).value_or(Language::System);
}

Language firstSpokenOf(const QStringList& preferred)
{
    for (const auto& name : preferred) {
        const QLocale locale(name);
        if (locale.script() == QLocale::SimplifiedHanScript)
            return Language::Chinese;
        if (locale.language() == QLocale::English)
            break;
    }
    return Language::English;
}

Language resolved(Language language)
{
    return language == Language::System ? firstSpokenOf(QLocale::system().uiLanguages()) : language;
}

Translation::Translation(Language language)
{
    language = resolved(language);
    if (language == Language::English)
        return;
    const auto suffix = nameOf(language, languageNames);
    install(QLibraryInfo::path(QLibraryInfo::TranslationsPath) + "/qtbase_" + suffix);
    install(":/translations/lockscope_" + suffix);
}

void Translation::install(const QString& file)
{
    auto catalogue = std::make_unique<Catalogue>();
    // Qt's own is a package that may be missing.
    if (catalogue->load(file) && QCoreApplication::installTranslator(catalogue.get()))
        m_catalogues.push_back(std::move(catalogue));
}

} // namespace lockscope::ui
