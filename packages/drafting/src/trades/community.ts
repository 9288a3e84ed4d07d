import type { Trade } from "./trade.ts";

export const community: Trade[] = [
  {
    names: ["Childcare", "Little Days Childcare"],
    words: "babysitting, babysitter, babysit, nanny, childcare, daycare, childminder",
    abroad: `niñera, guardería, nounou, kinderbetreuung, babá, ベビーシッター, 保姆, 베이비시터, няня,
      حضانة, आया`,
    palette: "lagoon",
    tagline: "Good days for little ones.",
    does: "offers childcare",
    invitation: "Tell us your children's ages and the times you need.",
    offers: [
      ["Hour of care", 20, "booking", "Tell us the day and the time."],
      ["Half day", 75, "booking", "A morning or an afternoon."],
      ["Full day", 140, "booking", "Care from morning to evening."],
    ],
  },
  {
    names: ["Home Care", "Good Company Care"],
    words: "elder care, senior care, caregiver, companion care, home care, carer, doula",
    abroad: `cuidado de mayores, aide à domicile, seniorenbetreuung, badante, cuidadora, 介護, 养老, 요양,
      сиделк, رعاية المسنين`,
    palette: "sage",
    tagline: "A helping hand and good company.",
    does: "offers help at home",
    invitation: "Tell us who needs a hand, and with what.",
    offers: [
      ["Home visit", 60, "booking", "Company and everyday help."],
      ["Half day of help", 120, "booking", "A morning or an afternoon."],
      ["Weekly visits", 220, "subscription", "One visit a week for a month."],
    ],
  },
  {
    names: ["{Subject}", "Good Neighbors"],
    words: `food bank, charity, nonprofit, non profit, donation, animal rescue, animal shelter,
      community garden, soup kitchen, fundraiser, mutual aid`,
    abroad: "banco de alimentos, banque alimentaire, verein, ong, 寄付, 慈善, 기부, благотворит, خيرية",
    subjects: "community project, food bank, animal rescue, animal shelter, community garden",
    palette: "forest",
    tagline: "Every bit helps.",
    does: "is a {subject}",
    invitation: "Give once, or a little every month.",
    offers: [
      ["One-time gift", 25, "service", "Support the work."],
      ["Generous gift", 100, "service", "Help it go further."],
      ["Monthly supporter", 10, "subscription", "Steady support, month by month."],
    ],
  },
];
