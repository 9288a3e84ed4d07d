import { z } from "zod";

export const CATEGORY_LABELS = {
  food: "Food and drink",
  beauty: "Beauty and grooming",
  fitness: "Fitness and sport",
  wellness: "Health and wellness",
  home: "Home and trades",
  repair: "Repairs",
  auto: "Cars and transport",
  pets: "Pets",
  education: "Lessons and tutoring",
  creative: "Art, photo and design",
  events: "Events and music",
  travel: "Tours and stays",
  retail: "Shops and makers",
  tech: "Software and digital goods",
  professional: "Professional services",
  community: "Care and community",
  other: "Other",
} as const;

export type Category = keyof typeof CATEGORY_LABELS;
export const Category = z.enum(Object.keys(CATEGORY_LABELS) as [Category, ...Category[]]);
