#pragma once

#include "lockscope/base/text/Names.h"

#include <QTranslator>

#include <memory>
#include <vector>

namespace lockscope::ui {

class WindowSettings;

enum class Language { System, English, Chinese };

/// But for the system's, these are the suffixes of the files in `resources/translations`.
inline constexpr Names<Language, 3> languageNames{
    {{Language::System, "system"}, {Language::English, "en"}, {Language::Chinese, "zh_CN"}}};

[[nodiscard]] Language savedLanguage(const WindowSettings& settings);

/// The first of these languages, such as `zh-CN`, that the window speaks. Otherwise English.
[[nodiscard]] Language firstSpokenOf(const QStringList& preferred);

/// The language itself, or the one that the system asks for.
[[nodiscard]] Language resolved(Language language);

/// While one lives, tr() speaks its language, and so do Qt's own dialogs. Make it before the widgets.
class Translation {
public:
    explicit Translation(Language language);

private:
    void install(const QString& file);

    std::vector<std::unique_ptr<QTranslator>> m_catalogues;
};

} // namespace lockscope::ui
