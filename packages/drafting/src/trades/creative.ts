import type { Trade } from "./trade.ts";

export const creative: Trade[] = [
{
names: ["Photography","Good Light Photography"], words: "photographer, photography, photo, headshot, photoshoot, wedding photographer", abroad: `fotógrafo, fotógrafa, fotografía, photographe, fotograf, fotografin, 写真, 摄影, 사진,
      фотограф, تصوير, फोटो`,  palette: "charcoal", tagline: "Pictures you will want to keep.", does: "offers photography", invitation: "Tell us what you have in mind and pick a date.", offers: [["Photo session",200,"booking","A shoot planned around you."],["Mini session",95,"booking","A short shoot for a few good pictures."],["Event coverage deposit",300,"service","Goes toward photography on your day."]]},
{
names: ["Video","Final Frame Video"], words: "video, videographer, videography, video editing, drone, animation, filmmaker", abroad: "vidéaste, videograf, 動画, 视频, 영상, видео, فيديو, वीडियो",  palette: "charcoal", tagline: "Your story, on screen.", does: "makes videos", invitation: "Tell us about the project and where it will be seen.", offers: [["Short video",250,"service","One short piece, from brief to final cut."],["Social clip",80,"service","A quick cut for your feed."],["Planning call",40,"booking","Talk through a larger project."]]},
{
names: ["Design","Clean Line Design"], words: "graphic design, graphic designer, logo, branding, brand identity", abroad: "diseño gráfico, graphiste, grafikdesign, デザイン, 平面设计, 디자인, дизайн, تصميم, डिज़ाइन",  palette: "violet", tagline: "Look as good as you are.", does: "offers graphic design", invitation: "Send a short brief to get started.", offers: [["Logo design",300,"service","A mark made for your business."],["Social media graphics",120,"service","A matching set for your profiles."],["Brand kit",700,"service","Colors, type and how to use them."]]},
{
names: ["Art Studio","The Open Easel"], words: `artist, art, illustrator, illustration, painting, watercolor, watercolour, pet portrait,
      mural, calligraphy, art print`, abroad: `ilustración, ilustradora, artiste, künstlerin, pittore, イラスト, 插画, 일러스트, художни,
      رسام, चित्रकार`,  palette: "clay", tagline: "Art to live with.", does: "makes art", invitation: "Choose a piece, or ask for one of your own.", offers: [["Custom commission",150,"service","Describe the piece you have in mind."],["Art print",30,"product","Name the piece in your order note."],["Small sketch",50,"service","A simple study of your subject."]]},
{
names: ["{Subject}","The Right Words"], words: `writer, writing, copywriter, copywriting, editor, proofreading, proofreader, translator,
      translation, translate, resume, ghostwriter`, abroad: `traductor, traductora, traducción, traduction, traductrice, übersetzungen, lektorat,
      traduzioni, tradução, 翻訳, 翻译, 번역, перевод, ترجمة, अनुवाद`, subjects: "writing, copywriting, editing, proofreading, translation, resume writing", palette: "navy", tagline: "The right words for the job.", does: "offers {subject}", invitation: "Tell us about the text and your deadline.", offers: [["Short piece",75,"service","A page or two."],["Longer project",300,"service","Tell us the length and the deadline."],["Project call",35,"booking","Talk through what you need."]]},
{
names: ["Audio","Clear Signal Audio"], words: "recording studio, mixing, mastering, music producer, podcast, voiceover, voice over, audio", abroad: "estudio de grabación, tonstudio, レコーディング, 录音, 녹음, звукозапис, تسجيل صوتي",  palette: "violet", tagline: "Sound your best.", does: "offers audio production", invitation: "Tell us about the project and the sound you want.", offers: [["Short project",120,"service","One track, episode or spot."],["Project call",30,"booking","Talk through what you need."],["Three-project pack",330,"service","For a series or a release."]]},
];
