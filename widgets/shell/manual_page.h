#pragma once

// Renders one Markdown page of the manual as rich text in the theme's colours.

class QTextDocument;
class QUrl;

namespace rigsight {

void readManualPage(const QUrl& page, QTextDocument& document);
/// Scales the document's images down to at most `width` logical pixels.
void fitManualImages(QTextDocument& document, int width, double pixelRatio);

} // namespace rigsight
