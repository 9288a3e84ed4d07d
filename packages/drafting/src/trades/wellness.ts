import type { Trade } from "./trade.ts";

export const wellness: Trade[] = [
{
names: ["Massage","The Quiet Room"], words: "massage, masseuse, spa, reflexology, deep tissue, bodywork", abroad: "masaje, masajes, massaggi, massagem, マッサージ, 整体, 按摩, 마사지, массаж, مساج, मालिश",  palette: "sage", tagline: "Slow down and unwind.", does: "offers massage", invitation: "Book a time and tell us where you feel the tension.", offers: [["Full massage",85,"booking","Time to relax, at the pressure you prefer."],["Back and shoulders",50,"booking","A shorter, focused session."],["Three-session pack",235,"service","Three visits, whenever you need them."]]},
{
names: ["Counseling","Space to Talk"], words: "counseling, counselling, counselor, counsellor, therapist, psychotherapy, psychologist", abroad: `psicóloga, psicólogo, psychologue, psychotherapie, カウンセリング, 心理咨询, 심리상담,
      психолог, نفسي, परामर्श`,  palette: "sage", tagline: "A place to talk things through.", does: "offers counseling", invitation: "Begin with a short first conversation.", offers: [["Counseling session",100,"booking","Time to talk about what matters to you."],["Introductory call",25,"booking","See whether it feels like a fit."],["Four-session pack",370,"service","Four sessions, at your pace."]]},
{
names: ["Nutrition","The Balanced Plate"], words: "nutrition, nutritionist, dietitian, health coach", abroad: `nutricionista, diététicienne, ernährungsberatung, nutrizionista, 栄養, 营养, 영양,
      нутрициолог, تغذية, पोषण`,  palette: "forest", tagline: "Eat well, your way.", does: "offers nutrition advice", invitation: "Tell us your goals and book a first conversation.", offers: [["Nutrition consultation",85,"booking","Talk through your habits and goals."],["Personal meal plan",60,"service","Meals planned around your tastes."],["Monthly check-ins",120,"subscription","Support to keep you going."]]},
{
names: ["{Subject}","The Treatment Room"], words: `physiotherapy, physio, physical therapy, physical therapist, acupuncture, chiropractic,
      chiropractor, osteopathy, reiki`, abroad: `fisioterapia, kinésithérapeute, physiotherapie, 鍼灸, 针灸, 물리치료, физиотерап, علاج طبيعي,
      फिजियो`, subjects: "physiotherapy, physical therapy, acupuncture, chiropractic, osteopathy, reiki", palette: "lagoon", tagline: "Time and care for your body.", does: "offers {subject}", invitation: "Book a first visit and tell us what brings you in.", offers: [["First appointment",95,"booking","Talk through what you need."],["Follow-up visit",70,"booking","Pick up where you left off."],["Four-visit pack",260,"service","Four follow-ups, at your pace."]]},
{
names: ["{Subject} Readings","The Reading Room"], words: "tarot, astrology, astrologer, birth chart", abroad: "astrología, astrologie, 占い, 占卜, 타로, астролог, تاروت, ज्योतिष", subjects: "tarot, astrology, birth chart", palette: "plum", tagline: "A moment to reflect.", does: "offers {subject} readings", invitation: "Bring a question and an open mind.", offers: [["{Subject} reading",45,"booking","Time to explore your question."],["One written question",15,"service","Send a question and get a written answer."],["In-depth session",85,"booking","A longer look at what is on your mind."]]},
];
