import type { Trade } from "./trade.ts";

export const professional: Trade[] = [
{
names: ["{Subject}","Tidy Books"], words: "accountant, accounting, bookkeeping, bookkeeper, tax, payroll, cpa", abroad: `contador, contabilidad, gestoría, comptable, buchhaltung, steuerberater, commercialista,
      contabilidade, 税理士, 会计, 세무, бухгалтер, محاسب, लेखा`, subjects: "accounting, bookkeeping, tax preparation", palette: "navy", tagline: "Know where your numbers stand.", does: "offers {subject}", invitation: "Tell us about your situation and book a first call.", offers: [["Consultation",90,"booking","Go through your questions."],["Records review",200,"service","Find out what is in order and what is missing."],["Monthly bookkeeping",250,"subscription","Your records, kept up to date."]]},
{
names: ["{Subject} Services","Plain Terms"], words: "lawyer, attorney, legal, notary, paralegal, solicitor, law firm", abroad: `abogado, abogada, avocat, anwalt, rechtsanwalt, avvocato, advogado, 弁護士, 律师, 변호사,
      юрист, محامي, वकील`, subjects: "legal, notary", palette: "navy", tagline: "Paperwork, made clear.", does: "offers {subject} services", invitation: "Tell us briefly what you need.", offers: [["Appointment",100,"booking","Go through your matter."],["Document review",150,"service","One short document, read closely."],["Follow-up call",50,"booking","For the questions that come after."]]},
{
names: ["{Subject} Coaching","Next Step Coaching"], words: "coach, coaching, life coach, career coach, business coach, mentor, mentoring", abroad: "コーチング, 教练, 코칭, коуч, كوتش, कोचिंग", subjects: "personal, career, life, business, executive, interview, dating", palette: "lagoon", tagline: "Work out your next step.", does: "offers {subject} coaching", invitation: "Tell us where you are and where you want to be.", offers: [["Coaching session",100,"booking","Time to focus on your goal."],["Introductory call",25,"booking","See whether it is a fit."],["Four-session pack",360,"service","Four sessions to keep moving."]]},
{
names: ["Consulting","Clear View Consulting"], words: "consultant, consulting, consultancy, advisor, advisory", abroad: `consultoría, conseil, beratung, consulenza, コンサル, 咨询, 컨설팅, консалт, استشارات,
      सलाहकार`,  palette: "navy", tagline: "A clear view of what to do next.", does: "offers consulting", invitation: "Tell us the question you are facing.", offers: [["Consultation",150,"booking","Work through one question."],["Review and report",600,"service","Findings and next steps, in writing."],["Monthly retainer",1000,"subscription","Ongoing advice."]]},
{
names: ["Marketing","Word of Mouth"], words: "marketing, seo, social media, advertising, ads", abroad: "publicidad, werbeagentur, マーケティング, 营销, 마케팅, маркетинг, تسويق, मार्केटिंग",  palette: "ember", tagline: "Help the right people find you.", does: "offers marketing", invitation: "Tell us about your business and who you want to reach.", offers: [["Strategy session",120,"booking","Decide what to do first."],["Marketing audit",300,"service","What works, what does not and what to try."],["Monthly management",600,"subscription","Ongoing work on your channels."]]},
{
names: ["Assistants","Right Hand Help"], words: "virtual assistant, personal assistant, admin support, data entry, concierge", abroad: `asistente virtual, assistante virtuelle, büroservice, 秘書, 助理, 비서, ассистент,
      مساعد افتراضي`,  palette: "lagoon", tagline: "Get your time back.", does: "offers admin help", invitation: "Tell us what you would like off your plate.", offers: [["Hour of help",35,"service","One hour on the tasks you choose."],["Ten-hour block",320,"service","For a backlog or a project."],["Monthly support",600,"subscription","Steady help through the month."]]},
];
